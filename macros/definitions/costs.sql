{% macro with_costs(calls, keeping=[]) %}
    select
        {{ tallymark.sent_call_columns('calls', except=['attributes', 'cost_usd']) }},
        {{ tallymark.requests('calls') }} as calls,
        calls.attributes as own_attributes,
        {%- for column in keeping %}
        calls.{{ column }},
        {%- endfor %}
        coalesce(common.price_entry, rare.price_entry) as price_entry,
        coalesce(common.price_source, rare.price_source) as price_source,
        calls.cost_usd as reported_cost_usd,
        priced.table_cost_usd,
        coalesce(calls.cost_usd, priced.table_cost_usd) as cost_usd,
        {# Sums add this up. A refused request's 0 would make a sum of unpriced calls read as free. -#}
        case
            when {{ tallymark.was_refused('calls') }} then nullif(calls.cost_usd, 0)
            else coalesce(calls.cost_usd, priced.table_cost_usd)
        end as billed_usd,
        calls.cost_usd is null and priced.table_cost_usd is not null
        and coalesce(rare.has_gap, {{ tallymark.price_gap('calls', 'common') }} is not null) as is_partly_priced
    from {{ calls }} as calls
    {# Common models are matched with their prices once for all calls. Any other is matched for each of its own few
       calls, so that thousands of rare names cost nothing to a query that meets none of them. -#}
    left join {{ ref('tallymark', 'int_model_rates') }} as common
        on common.is_common and {{ tallymark.applies_to('common', 'calls') }}
    left join {% call tallymark.for_each_row() %}
        select
            rates.price_entry,
            rates.price_source,
            {{ tallymark.call_cost('calls', 'rates') }} as table_cost_usd,
            {{ tallymark.price_gap('calls', 'rates') }} is not null as has_gap
        from {{ ref('tallymark', 'int_model_rates') }} as rates
        where common.model is null and {{ tallymark.applies_to('rates', 'calls') }}
    {% endcall %} as rare on true
    cross join {{ tallymark.once(
        'coalesce(rare.table_cost_usd, ' ~ tallymark.call_cost('calls', 'common') ~ ') as table_cost_usd'
    ) }} as priced
{% endmacro %}


{% macro applies_to(rates, calls) -%}
    {{ calls }}.workspace = {{ rates }}.workspace
    and {{ calls }}.model = {{ rates }}.model
    and coalesce({{ calls }}.provider, '') = {{ rates }}.provider
    and coalesce({{ calls }}.service_tier, '') = {{ rates }}.service_tier
    and {{ tallymark.in_effect(rates, calls ~ '.day') }}
    and {{ tallymark.in_tier(rates, tallymark.prompt_size(calls)) }}
    and {{ tallymark.at_time_of_day(rates, calls ~ '.called_at') }}
{%- endmacro %}


{% macro requests(calls) -%}
    case when {{ calls }}.is_aggregate then coalesce({{ calls }}.requests, 1) else 1 end
{%- endmacro %}


{% macro prompt_size(calls) -%}
    coalesce(case
        when {{ calls }}.is_aggregate then ({{ calls }}.extra_usage -> 'context_above')::bigint + 1
        else {{ calls }}.input_tokens
    end, 0)
{%- endmacro %}


{% macro default__call_cost(calls, rates) -%}
    case
        when {{ tallymark.was_refused(calls) }} then 0
        when {{ tallymark.failed_with_no_usage(calls) }} then null
        when {{ calls }}.extra_usage ?| {{ rates }}.surcharged_units
            then coalesce({{ tallymark.token_cost(calls, rates) }}, 0) + 0.000001 * (
                select sum({{ tallymark.billed_count('extra', rates) }} * ({{ rates }}.surcharges -> extra.key)::numeric)
                from jsonb_each({{ calls }}.extra_usage) as extra
            )
        else {{ tallymark.token_cost(calls, rates) }}
    end
{%- endmacro %}


{% macro billed_count(usage, rates) -%}
    greatest({{ usage }}.value::numeric, ({{ rates }}.terms -> 'minimums' -> {{ usage }}.key)::numeric)
{%- endmacro %}


{% macro default__token_cost(calls, rates) -%}
    case when coalesce({{ calls }}.input_tokens, {{ calls }}.output_tokens) is not null then 0.000001 * (
        coalesce({{ calls }}.input_tokens, 0) * {{ rates }}.input
        + coalesce({{ calls }}.output_tokens * {{ rates }}.output, 0)
        {# Cached tokens are among the input tokens, so only their difference in price is added. -#}
        + coalesce({{ calls }}.cache_read_tokens * ({{ rates }}.cache_read - {{ rates }}.input), 0)
        + coalesce({{ calls }}.cache_write_tokens * ({{ rates }}.cache_write - {{ rates }}.input), 0)
        + coalesce({{ rates }}.request_fee * {{ tallymark.requests(calls) }} * ({{ calls }}.extra_usage -> 'requests' is null)::int, 0)
    ) end
{%- endmacro %}


{% macro default__was_refused(calls) -%}
    {%- set kinds = [
        'ratelimit', 'toomanyrequests', 'throttling', 'quota', 'resourceexhausted',
        'badrequest', 'invalidrequest', 'invalidargument', 'unprocessable', 'requesttoolarge',
        'contextwindowexceeded', 'contextlengthexceeded', 'contentpolicyviolation',
        'authentication', 'unauthenticated', 'unauthorized', 'invalidapikey',
        'permissiondenied', 'permissionerror', 'accessdenied', 'forbidden', 'paymentrequired', 'billingerror',
    ] -%}
    {%- set status = '(?i)(?:^|(?:status|code|error|exception|http[/0-9.]*|response|returned)[^a-z0-9]+|[ (_=](?=5|408|499))([45][0-9][0-9])(?:$|[ ):,])(?! ?m?s(?:ec|$))' -%}
    {{ tallymark.failed_with_no_usage(calls) }} and case
        {# A status outranks a name. 408 and 499 say that the caller gave up, perhaps after the work was done. -#}
        when {{ calls }}.error ~ '{{ status }}' then substring({{ calls }}.error from '{{ status }}') ~ '^4(?!08|99)'
        else translate(lower({{ calls }}.error collate "C"), ' _-', '')
            ~ '{{ kinds | join("|") }}|(?<!file|module)notfound|^validationexception|^conflict'
    end
{%- endmacro %}


{% macro failed_with_no_usage(calls) -%}
    ({{ calls }}.error is not null and {{ calls }}.extra_usage is null and greatest({{ calls }}.input_tokens, {{ calls }}.output_tokens, 0) = 0)
{%- endmacro %}


{% macro price_gap(calls, rates) -%}
    case
        when {{ rates }}.is_stand_in and {{ rates }}.price_tier <> {{ rates }}.service_tier
            then 'The entry has no rates for this service tier, so its standard rates stand in.'
        when {{ rates }}.is_stand_in
            then 'This provider sets its own prices, and none is listed, so those of another stand in.'
        when {{ calls }}.extra_usage - coalesce({{ rates }}.surcharged_units, '{}') - {{ tallymark.included_units() }} <> '{}'
            then 'The entry has no rate for some of the usage.'
        when {{ rates }}.input is null and greatest({{ calls }}.input_tokens, {{ calls }}.output_tokens) > 0
            then 'The entry has no rates for tokens.'
        when
            {{ calls }}.input_tokens is null and {{ rates }}.input > 0
            and ({{ calls }}.extra_usage is not null or {{ calls }}.output_tokens > 0)
            then 'The call has no count of its input tokens.'
        when {{ tallymark.lacks_output(calls) }} and {{ rates }}.output > 0
            then 'The call has no count of its output tokens.'
        when {{ rates }}.terms ->> 'varies' = 'input_tokens' or {{ calls }}.extra_usage ? ({{ rates }}.terms ->> 'varies')
            then 'The price depends on the route or the type of search, which the call does not say. The lowest stands in.'
        when {{ calls }}.is_aggregate and {{ rates }}.terms ? 'minimums'
            then 'Each request pays for a least amount, and the row does not say how much each used.'
        when {{ calls }}.is_aggregate and {{ rates }}.minutes is not null
            then 'The rates change with the time of day, and the row does not say when each request ran.'
        when {{ calls }}.is_aggregate and {{ rates }}.request_fee is not null and {{ calls }}.requests is null
            then 'Each request pays a fee, and the row does not say how many there were.'
    end
{%- endmacro %}


{% macro lacks_output(calls) -%}
    case when {{ calls }}.input_tokens is not null then {{ calls }}.error is null and {{ calls }}.output_tokens is null end
{%- endmacro %}


{% macro included_units() -%}
    (select array_agg(unit) || '{context_above}' from {{ ref('tallymark', 'int_price_units') }} where not needs_own_rate)
{%- endmacro %}
