{# Additive counts of one span of one day. `span` is described at count_span. #}

{# The span's calls. The offset makes PostgreSQL work each cost out once, not once for every sum of it. #}
{% macro priced_calls(span, columns, where='true') -%}
    (select {{ columns }}, cost_usd from {{ ref('int_model_calls') }} where {{ span.where }} and {{ where }} offset 0)
{%- endmacro %}


{# Calls with one size_band lie between the same tier thresholds of every known price, so their summed tokens can
   be priced on any model. #}
{% macro count_spend(span) %}
    select
        {{ span.columns }},
        purpose,
        model,
        is_shadow,
        price_entry,
        price_source,
        width_bucket(coalesce(input_tokens, 0)::bigint, array(
            select above + 1 from {{ ref('stg_prices') }} where workspace = {{ span.workspace }} and above >= 0
            union
            select above + 1 from {{ ref('int_shared_prices') }} where above >= 0
            order by 1
        )) as size_band,
        max(input_tokens) as most_input_tokens,
        count(*)::int as calls,
        count(cost_usd)::int as priced_calls,
        count(reported_cost_usd)::int as reported_calls,
        sum(cost_usd) as cost_usd,
        count(input_tokens)::int as input_calls,
        sum(input_tokens) as input_tokens,
        count(output_tokens)::int as output_calls,
        sum(output_tokens) as output_tokens,
        sum(cache_read_tokens) as cache_read_tokens,
        sum(cache_write_tokens) as cache_write_tokens,
        count(*) filter (where input_tokens is null and output_tokens is null)::int as uncounted_calls,
        sum(cost_usd) filter (where input_tokens is null and output_tokens is null) as uncounted_cost_usd,
        session_id is not null as has_session,
        count(quality_score)::int as scored_calls,
        sum(quality_score) as quality_score,
        count(cost_usd) filter (where quality_score is not null)::int as scored_priced_calls,
        sum(cost_usd) filter (where quality_score is not null) as scored_cost_usd
    from {{ priced_calls(span, 'purpose, model, is_shadow, price_entry, price_source, session_id, reported_cost_usd,
        quality_score, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens') }} as calls
    group by purpose, model, is_shadow, price_entry, price_source, size_band, has_session, cost_usd is null
{% endmacro %}


{# Distinct sessions do not add up over days, but first calls do: a session is new to a window in the one span
   whose previous_call_at is null or before that window. #}
{% macro count_call_sessions(span) %}
    select
        {{ span.columns }},
        (
            select earlier.called_at from {{ ref('int_real_calls') }} as earlier
            where earlier.workspace = {{ span.workspace }} and earlier.session_id = sessions.session_id
                and earlier.called_at < span.first_at
            order by earlier.called_at desc
            limit 1
        ) as previous_call_at,
        count(*)::int as sessions
    from (
        select distinct session_id from {{ ref('int_real_calls') }}
        where {{ span.where }} and session_id is not null
    ) as sessions
    group by previous_call_at
{% endmacro %}


{# A window's dearest are among its days' dearest. #}
{% macro count_suspect_calls(span) %}
    select {{ span.columns }}, call_id, called_at, model, purpose, input_tokens, output_tokens, cost_usd, table_cost_usd
    from {{ ref('int_model_calls') }}
    where {{ span.where }} and reported_cost_usd > {{ var('suspect_factor') }} * table_cost_usd
        and reported_cost_usd is not null
    order by cost_usd desc, call_id
    limit {{ var('top_costs') }}
{% endmacro %}


{% macro count_prompts(span) %}
    select
        {{ span.columns }},
        input_hash,
        is_shadow,
        count(*)::int as calls,
        sum(cost_usd) as cost_usd,
        count(input_tokens)::int as input_calls,
        sum(input_tokens) as input_tokens,
        min(call_id) as least_call_id
    from {{ ref('int_model_calls') }}
    where {{ span.where }} and input_hash is not null
    group by input_hash, is_shadow
{% endmacro %}


{# A median does not add up. So calls are binned by input size, a few bins to each doubling: the bins' counts say
   which bin holds the median, and only that bin's arrays are opened. The arrays run from the dearest call down. #}
{% macro count_call_sizes(span) %}
    select
        {{ span.columns }},
        purpose,
        size_bin,
        count(*)::int as calls,
        min(input_tokens) as least_input_tokens,
        max(input_tokens) as most_input_tokens,
        max(cost_usd) as dearest_cost_usd,
        (array_agg(call_id))[1] as dearest_call_id,
        array_agg(input_tokens) as input_tokens,
        array_agg(cost_usd) as costs_usd,
        array_agg(call_id) as call_ids
    from (
        select purpose, floor(6 * ln(input_tokens + 1::float8))::int as size_bin, call_id, input_tokens, cost_usd
        from {{ ref('int_model_calls') }}
        where {{ span.where }} and input_tokens is not null and not is_shadow
        order by size_bin, purpose, cost_usd desc nulls last, call_id
    ) as calls
    group by size_bin, purpose
{% endmacro %}
