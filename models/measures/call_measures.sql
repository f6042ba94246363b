with calls as (
    select * from {{ ref('int_session_calls') }}
)

select
    {{ call_dimensions() }},
    is_shadow,
    price_entry,
    price_source,

    calls,
    cost_usd,
    cost_usd * cost_usd as squared_cost,
    calls * (cost_usd is not null)::int as priced_calls,
    calls * (cost_usd is null)::int as unpriced_calls,
    calls * is_partly_priced::int as partly_priced_calls,
    calls * (reported_cost_usd is not null)::int as reported_calls,
    calls * (error is not null)::int as errors,
    is_suspect::int as suspect_calls,

    input_tokens,
    output_tokens,
    cache_read_tokens,
    cache_write_tokens,
    calls * (input_tokens is not null)::int as input_calls,
    calls * (output_tokens is not null)::int as output_calls,

    calls * (session_id is not null)::int as session_calls,
    case when session_id is not null then cost_usd end as session_cost_usd,

    calls * (quality_score is not null)::int as scored_calls,
    calls * quality_score as quality_score,
    calls * (quality_score is not null and cost_usd is not null)::int as scored_priced_calls,
    case when quality_score is not null then cost_usd end as scored_cost_usd,
    called_at as last_at,
    case when is_suspect then array[jsonb_build_array(
        cost_usd, call_id, called_at, model, purpose, input_tokens, output_tokens, table_cost_usd
    )] end as dearest_suspects
from calls
