-- The absent come last, since live traffic has many.
with changed as (
    select
        case_id,
        change,
        broken_procedures,
        case when change = 'not_run' then cause end as cause,
        concat(change, case when change = 'not_run' then (cause = 'absent')::int end, case_id) as sort_key
    from {{ ref('case_changes') }}
    where change = coalesce({{ param('change') }}, change)
),

page as (
    {{ page_by_key('changed') }}
),

sessions as (
    select
        case_id,
        place,
        session_id,
        started_at,
        (array_agg(result order by {{ severity('result') }} desc))[1] as outcome,
        row_number() over (partition by case_id, place order by started_at desc, session_id desc) as recency
    from {{ in_request('int_checks') }} as checks
    inner join {{ ref('compared_releases') }} using (release)
    where case_id is not null and is_rated and {{ is_among('case_id', 'select case_id from page') }}
    group by case_id, place, session_id, started_at
),

sides as (
    select
        case_id,
        place,
        json_build_object(
            'n', count(*) filter (where {{ is_measurable('outcome') }}),
            'passes', count(*) filter (where outcome = 'followed'),
            'sessions', json_agg({% call json_row() %} select {{ fields('items.a.sessions') }} {% endcall %} order by recency)
            filter (where recency <= {{ threshold('top_case_sessions') }})
        ) as side
    from sessions
    group by case_id, place
),

items as (
    select
        page.case_id,
        page.change,
        coalesce(page.broken_procedures, '{}') as broken_procedures,
        page.cause,
        coalesce(a.side, '{"n": 0, "passes": 0, "sessions": []}') as a,
        coalesce(b.side, '{"n": 0, "passes": 0, "sessions": []}') as b
    from page
    left join sides as a on page.case_id = a.case_id and a.place = 1
    left join sides as b on page.case_id = b.case_id and b.place = 2
    order by page.sort_key
),

answer as (
    select
        {{ echo_columns() }},
        {{ compared_release(1) }} as a,
        {{ compared_release(2) }} as b,
        (select count(*) from changed) as total,
        {% call json_rows() %} select * from items {% endcall %} as items,
        {{ next_key_cursor('page') }} as next_cursor
)

{{ respond('answer', [unknown_release()]) }}
