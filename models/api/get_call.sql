with answer as (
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
            from {{ in_workspace('int_model_rates') }} as rates
            where rates.price_entry is not null and {{ applies_to('rates', 'calls') }}
        {% endcall %} as price
    from {{ in_workspace('int_session_calls') }} as calls
    where call_id = {{ param('call_id') }}
)

{{ respond('answer', [(404, 'not exists (select from answer)', "'no model call ' || " ~ quoted(param('call_id')))]) }}
