with answer as (
    select
        {{ echo_columns() }},
        (select total from {{ ref('session_total') }}) as total,
        {% call json_rows() %}
            select
                {{ session_columns('page') }},
                page.result,
                page.findings
            from {{ ref('session_page') }} as page
            where page.place <= {{ param('limit') }}
            order by page.place
        {% endcall %} as items,
        {{ next_cursor(ref('session_page'), 'started_at', 'session_id') }} as next_cursor
)

{{ respond('answer') }}
