with calls as (
    select * from {{ ref('int_session_calls') }}
)

select
    {{ call_dimensions() }},
    input_hash,
    session_id is not null as has_session,
    is_shadow,
    cost_usd is null as is_unpriced,
    is_partly_priced,
    quality_score is not null as is_scored,
    is_suspect,
    error is not null as is_failed,
    price_entry,
    price_source,

    1 as records,
    {{ cost_measures('calls') }},
    cost_usd * cost_usd as squared_cost,
    calls * (cost_usd is not null)::int as priced_calls,
    calls * (reported_cost_usd is not null)::int as reported_calls,
    calls * (error is not null)::int as errors,
    is_suspect::int as suspect_calls,
    case when is_suspect then call_id end as suspect_id,
    abs(reported_cost_usd - table_cost_usd) as cost_gap_usd,

    input_tokens,
    output_tokens,
    cache_read_tokens,
    cache_write_tokens,
    calls * (input_tokens is not null)::int as input_calls,
    calls * (output_tokens is not null)::int as output_calls,

    {{ cost_measures('calls', 'scored_', where='quality_score is not null') }},
    calls * quality_score as quality_score,
    latency_ms::numeric,
    called_at as last_at
from calls
