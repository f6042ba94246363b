{% set table_cost = token_cost('calls', 'rates') %}

select
    calls.workspace,
    calls.call_id,
    calls.day,
    calls.called_at,
    calls.model,
    calls.purpose,
    calls.session_id,
    calls.input_tokens,
    calls.output_tokens,
    calls.cache_read_tokens,
    calls.cache_write_tokens,
    calls.input_hash,
    calls.quality_score,
    calls.is_shadow,
    calls.latency_ms,
    calls.trace_id,
    calls.span_id,
    calls.parent_span_id,
    rates.price_entry,
    rates.price_source,
    calls.cost_usd as reported_cost_usd,
    {{ table_cost }} as table_cost_usd,
    coalesce(calls.cost_usd, {{ table_cost }}) as cost_usd
from {{ ref('int_real_calls') }} as calls
left join {{ ref('int_model_rates') }} as rates
    on
        calls.workspace = rates.workspace
        and calls.model = rates.model
        and {{ in_effect('rates', 'calls.day') }}
        and {{ in_tier('rates', 'calls.input_tokens') }}
