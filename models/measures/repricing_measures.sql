{% set size = prompt_size('calls') %}

with calls as (
    select * from {{ ref('int_session_calls') }}
),

default_tiers as (
    select array_agg(distinct above + 1 order by above + 1) as starts
    from {{ ref('int_default_prices') }}
    where above >= 0
),

own_tiers as (
    select
        workspace,
        array_agg(distinct above + 1 order by above + 1) as starts
    from {{ ref('stg_prices') }}
    where above >= 0
    group by workspace
),

described as (
    select
        calls.*,
        -- Calls of one size lie between the same tiers of every price, so their sums can be priced on any model.
        greatest(
            0,
            (select starts from default_tiers)[width_bucket({{ size }}, (select starts from default_tiers))],
            own_tiers.starts[width_bucket({{ size }}, own_tiers.starts)]
        ) as least_size,
        case
            when calls.extra_usage is not null then array(select jsonb_object_keys(calls.extra_usage))
        end as extra_units
    from calls
    left join own_tiers on calls.workspace = own_tiers.workspace
)

-- A call has a row with no unit, which holds its own counts, and a row for each unit of its extra usage.
select
    {{ call_dimensions() }},
    service_tier,
    session_id is not null as has_session,
    cost_usd is not null as is_priced,
    price_entry is not null as has_price,
    -- A refused request has a cost and no bill, also by a team's own `was_refused`.
    coalesce(input_tokens, output_tokens) is null or (cost_usd is not null and billed_usd is null)
    or {{ failed_with_no_usage('described') }} as is_uncounted,
    {{ lacks_output('described') }} as lacks_output,
    least_size,
    extra_units,
    unit,
    (extra_usage -> unit)::numeric as quantity,
    case when unit is null then calls end as calls,
    case when unit is null then billed_usd end as cost_usd,
    case when unit is null then greatest(calls, 1) * is_partly_priced::int end as partly_priced_calls,
    case when unit is null then input_tokens end as input_tokens,
    case when unit is null then output_tokens end as output_tokens,
    case when unit is null then cache_read_tokens end as cache_read_tokens,
    case when unit is null then cache_write_tokens end as cache_write_tokens
from described
cross join unnest(array_prepend(null, extra_units)) as unit
