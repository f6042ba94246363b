with medians as {{ computed_first() }} (
    select * from {{ ref('median_sizes') }}
),

bins as (
    select
        sizes.*,
        medians.median,
        medians.median * {{ threshold('bloat_factor') }} as bloat_above,
        coalesce(sizes.dearest_cost_usd, -1) as dearest
    from {{ ref('call_sizes') }} as sizes
    inner join medians using (purpose)
    where medians.median > 0 and sizes.most_input_tokens > medians.median * {{ threshold('bloat_factor') }}
),

-- Where a whole bin is bloated its dearest call is too. So no bin whose dearest is below the last of those is opened.
cutoff as (
    select dearest from bins
    where least_input_tokens > bloat_above
    order by dearest desc
    limit 1 offset {{ threshold('top_costs') }} - 1
),

calls as (
    select
        purpose,
        median,
        bloat_above,
        unnest(call_ids) as call_id,
        unnest(input_tokens) as input_tokens,
        unnest(costs_usd) as cost_usd
    from bins
    where coalesce(dearest >= (select cutoff.dearest from cutoff), true)
),

dearest_calls as (
    select * from calls
    where input_tokens > bloat_above
    order by cost_usd desc nulls last, call_id asc
    limit {{ threshold('top_costs') }}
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
