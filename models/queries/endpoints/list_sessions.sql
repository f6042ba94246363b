with page as (
    select
        *,
        row_number() over (order by started_at desc, session_id desc) as place
    from {{ ref('session_page') }}
),

outcomes as materialized (
    select
        checks.session_id,
        checks.result,
        case when {{ param('procedure') }} is null then checks.session_findings else checks.findings end as findings
    from (
        select
            day,
            min(started_at) as first_at,
            max(started_at) as last_at
        from page
        group by day
    ) as days
    cross join lateral (
        select * from {{ own('int_session_checks') }} as checks
        where
            checks.day = days.day
            and checks.started_at between days.first_at and days.last_at
            and {{ stands_for_session() }}
        offset 0
    ) as checks
),

answer as (
    select
        {{ echo_columns() }},
        {% call json_rows() %}
            select
                {{ session_columns('page') }},
                outcomes.result,
                outcomes.findings
            from page
            left join outcomes using (session_id)
            where page.place <= {{ param('limit') }}
            order by page.place
        {% endcall %} as items,
        {{ next_cursor('page', 'started_at', 'session_id') }} as next_cursor
)

{{ respond('answer') }}
