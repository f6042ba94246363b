with medians as materialized (
    select * from {{ ref('median_sizes') }}
),

bins as (
    select
        days.*,
        medians.median,
        medians.median * {{ var('bloat_factor') }} as bloat_above,
        coalesce(days.dearest_cost_usd, -1) as dearest
    from {{ ref('window_call_sizes') }} as days
    inner join medians using (purpose)
    where medians.median > 0 and days.most_input_tokens > medians.median * {{ var('bloat_factor') }}
),

-- Where a whole bin is bloated its dearest call is too. The last of the top few such calls sets the bar.
bar as materialized (
    select
        dearest,
        dearest_call_id
    from bins
    where least_input_tokens > bloat_above
    order by dearest desc, dearest_call_id asc
    limit 1 offset {{ var('top_costs') }} - 1
),

calls as (
    select
        bins.purpose,
        bins.median,
        bins.bloat_above,
        unnest(bins.call_ids) as call_id,
        unnest(bins.input_tokens) as input_tokens,
        unnest(bins.costs_usd) as cost_usd
    from bins
    left join bar on true
    where coalesce((-bins.dearest, bins.dearest_call_id) <= (-bar.dearest, bar.dearest_call_id), true)
),

dearest_calls as (
    select * from calls
    where input_tokens > bloat_above
    order by cost_usd desc nulls last, call_id asc
    limit {{ var('top_costs') }}
)

select
    call_id as invocation_id,
    purpose as task_type,
    input_tokens as tokens_in,
    median as median_for_type,
    trim_scale({{ divide('input_tokens', 'median', 2) }}) as ratio,
    {{ usd('cost_usd') }} as cost_usd,
    row_number() over (order by dearest_calls.cost_usd desc nulls last, call_id asc) as place
from dearest_calls
