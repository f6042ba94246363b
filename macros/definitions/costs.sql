{% macro with_costs(calls, only_their_models=false) %}
    select
        calls.workspace,
        calls.call_id,
        calls.day,
        calls.called_at,
        calls.model,
        calls.provider,
        calls.service_tier,
        calls.purpose,
        calls.session_id,
        calls.input_tokens,
        calls.output_tokens,
        calls.cache_read_tokens,
        calls.cache_write_tokens,
        calls.extra_usage,
        calls.is_aggregate,
        calls.requests,
        calls.error,
        calls.attributes,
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
        {{ token_cost('calls', 'rates') }} as table_cost_usd,
        coalesce(calls.cost_usd, {{ token_cost('calls', 'rates') }}) as cost_usd,
        false as is_partly_priced
    from {{ calls }} as calls
    left join {{ ref('int_model_rates') }} as rates
        on
            calls.workspace = rates.workspace
            and calls.model = rates.model
            and {{ in_effect('rates', 'calls.day') }}
            and {{ in_tier('rates', 'calls.input_tokens') }}
{% endmacro %}
