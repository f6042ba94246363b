with calls as (
    select * from {{ in_workspace('int_session_calls') }} as calls
    where call_id = {{ param('call_id') }}
),

rates as (
    select
        found.*,
        jsonb_strip_nulls(jsonb_build_object('cache_read_tokens', found.cache_read, 'cache_write_tokens', found.cache_write))
        || found.rates as by_unit
    from calls
    cross join
        {% call for_each_row() %}
            select * from {{ in_workspace('int_model_rates') }} as rates
            where rates.price_entry is not null and {{ applies_to('rates', 'calls') }}
        {% endcall %} as found
),

units as (
    select * from {{ ref('int_price_units') }}
),

counts as (
    select
        sent.key as unit,
        {{ billed_count('sent', 'rates') }} as count,
        (rates.by_unit -> sent.key)::numeric as rate_usd
    from calls
    cross join rates
    cross join
        jsonb_each(jsonb_strip_nulls(jsonb_build_object(
            'input_tokens', calls.input_tokens, 'cache_read_tokens', calls.cache_read_tokens,
            'cache_write_tokens', calls.cache_write_tokens, 'output_tokens', calls.output_tokens,
            'requests', case
                when rates.request_fee is not null and coalesce(calls.input_tokens, calls.output_tokens) is not null
                    then calls.calls
            end
        )) || coalesce(calls.extra_usage, '{}')) as sent
    where not ({{ was_refused('calls') }} or {{ failed_with_no_usage('calls') }})
),

-- A part with a rate of its own is taken out of the counts that include it, so each token is on one line.
parts as (
    select
        {{ first_listed('wholes.units', 'rates.by_unit') }} as unit,
        sum(wholes.weight * counts.count) as count
    from counts
    inner join units using (unit)
    cross join jsonb_to_recordset(units.paid_through) as wholes (weight int, units text[])
    cross join rates
    where counts.rate_usd is not null
    group by 1
),

cost_lines as (
    select
        unit,
        coalesce(counts.count, 0) - coalesce(parts.count, 0) as count,
        (rates.by_unit -> unit)::numeric as rate_usd,
        {{ priced_per('unit', 'units.per') }} as per
    from counts
    full join parts using (unit)
    left join units using (unit)
    cross join rates
    where rates.by_unit ? unit or unit <> all({{ included_units() }}::text[])
),

answer as (
    select
        {{ call_columns() }},
        {% call json_row() %}
            select
                price_entry as model,
                price_source as source,
                nullif(price_tier, '') as service_tier,
                {{ price_columns() }},
                nullif(effective_from, '-infinity') as effective_from,
                nullif(above, -1) as above
            from rates
        {% endcall %} as price,
        {% call json_rows() %}
            select
                *,
                {{ usd('count * rate_usd', over='per') }} as cost_usd
            from cost_lines
            where count <> 0
            order by array_position({{ token_units() }}, unit), unit collate "C"
        {% endcall %} as cost_lines,
        case
            when {{ was_refused('calls') }} then 'The provider refused the request, so it costs nothing.'
            when price_entry is null then 'No price entry matches this model on this day. Send one, and it applies.'
            when table_cost_usd is null then 'The call has no usage that the entry prices. It may have been billed.'
            else (select {{ price_gap('calls', 'rates') }} from rates)
        end as price_note
    from calls
)

{{ respond('answer', [not_found('answer', 'no model call %s', 'call_id')]) }}
