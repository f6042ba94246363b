with page as (
    select * from {{ ref('found_sessions') }}
    limit {{ param('limit') }} + 1
),

outcomes as (
    select
        session_id,
        result,
        {{ per_session('session_findings', 'findings') }} as findings
    from {{ in_workspace('int_session_checks') }} as checks
    where session_id = any(array(select page.session_id from page)) and {{ stands_for_session() }}
),

answer as (
    select
        {{ echo_columns() }},
        (select total from {{ ref('session_total') }}) as total,
        {% call json_rows() %}
            select {{ session_columns('page') }}, {{ fields('items') }} from page
            left join outcomes using (session_id)
            order by page.started_at desc, page.session_id desc
            limit {{ param('limit') }}
        {% endcall %} as items,
        {{ next_cursor('page', 'started_at', 'session_id') }} as next_cursor
)

{{ respond('answer') }}
