with calls as (
    {{ records_of(
        'call_measures', ['call_id', 'input_tokens', 'cost_usd', 'unpriced_calls', 'partly_priced_calls'],
        by=['purpose'], where='not is_shadow and not is_aggregate',
    ) }}
),

medians as (
    select * from {{ ref('median_sizes') }}
    where median > 0
),

dearest as (
    select * from calls
    inner join medians using (purpose)
    where input_tokens > median * {{ threshold('bloat_factor') }}
    order by cost_usd desc nulls last, call_id asc
    limit {{ threshold('top_costs') }}
)

select
    call_id as invocation_id,
    purpose as task_type,
    input_tokens as tokens_in,
    median as median_for_type,
    trim_scale({{ divide('input_tokens', 'median', 2) }}) as ratio,
    {{ cost_columns() }},
    row_number() over (order by dearest.cost_usd desc nulls last, call_id asc) as place
from dearest
