with answer as (
    select
        {{ echo_window() }},
        {% call json_rows() %}
            select {{ call_columns() }} from {{ ref('call_page') }}
            where place <= {{ param('limit') }}
            order by place
        {% endcall %} as items,
        {{ next_cursor(ref('call_page'), 'called_at', 'call_id') }} as next_cursor
)

{{ respond('answer') }}
