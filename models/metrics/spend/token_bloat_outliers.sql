with medians as (
    select *, median * {{ threshold('bloat_factor') }} as most_tokens from {{ ref('median_sizes') }}
    where median > 0
),

-- Only these rounded sizes can be over that.
calls as (
    {{ records_of(
        'call_size_measures', ['call_id', 'input_tokens', 'cost_usd'], by=['purpose', 'is_unpriced', 'is_partly_priced'],
        where='size >= ((select jsonb_object_agg(purpose, ' ~ two_significant_digits('most_tokens') ~ ') from medians) -> purpose)::float8',
    ) }}
),

dearest as (
    select
        *,
        is_unpriced::int as unpriced_calls,
        is_partly_priced::int as partly_priced_calls
    from calls
    inner join medians using (purpose)
    where input_tokens > most_tokens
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
