{# A model call as the API shows it. #}
{% macro call_columns() -%}
    call_id,
    {{ tallymark.json_instant('called_at') }} as called_at,
    model,
    provider,
    service_tier,
    purpose,
    session_id,
    input_tokens,
    output_tokens,
    cache_read_tokens,
    cache_write_tokens,
    coalesce(extra_usage, '{}') as extra_usage,
    is_aggregate,
    requests,
    error,
    {{ tallymark.usd('cost_usd') }} as cost_usd,
    is_partly_priced as partly_priced,
    {{ tallymark.usd('reported_cost_usd') }} as reported_cost_usd,
    {{ tallymark.usd('table_cost_usd') }} as table_cost_usd,
    price_entry,
    price_source,
    input_hash,
    quality_score,
    is_shadow,
    latency_ms,
    coalesce(attributes, '{}') as attributes,
    trace_id,
    span_id,
    parent_span_id
{%- endmacro %}


{# A row of `rates_of` as the API shows it. #}
{% macro price_columns() -%}
    input as input_per_m,
    output as output_per_m,
    cache_read as cache_read_per_m,
    cache_write as cache_write_per_m,
    coalesce(extra_prices, '{}') as extra_prices
{%- endmacro %}
