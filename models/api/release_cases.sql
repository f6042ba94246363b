with changes as (
    select
        case_id,
        changes.shapes,
        changes.change,
        case when changes.change = 'not_run' then runs.b_cause end as cause
    from {{ ref('case_changes') }} as changes
    inner join {{ ref('case_runs') }} as runs using (case_id, candidate)
    where changes.change = coalesce({{ param('change') }}, changes.change)
),

-- The absent come last, since live traffic has many.
changed as (
    select
        *,
        concat(change, (cause = 'absent')::int, case_id) as sort_key
    from changes
),

page as (
    {{ page_by_key('changed') }}
),

sessions as (
    select
        case_id,
        arm_members.place,
        session_id,
        started_at,
        (array_agg(result order by {{ severity('result') }} desc))[1] as outcome,
        row_number() over (partition by case_id, arm_members.place order by started_at desc, session_id desc) as recency
    from {{ ref('case_checks') }} as checks
    inner join {{ ref('arm_members') }} as arm_members using (member)
    where case_id in (select page.case_id from page)
    group by case_id, arm_members.place, session_id, started_at
),

sides as (
    select
        case_id,
        place,
        json_build_object(
            'n', count(*) filter (where {{ is_measurable('outcome') }}),
            'passes', count(*) filter (where outcome = 'followed'),
            'sessions', json_agg(
                json_build_object(
                    'session_id', session_id, 'started_at', {{ json_instant('started_at') }}, 'outcome', outcome
                )
                order by recency
            ) filter (where recency <= {{ threshold('top_case_sessions') }})
        ) as side
    from sessions
    group by case_id, place
),

broken as (
    select
        shapes,
        array_agg(procedure_id order by procedure_id) as procedure_ids
    from {{ ref('case_procedures') }}
    where has_broken
    group by shapes
),

items as (
    select
        page.case_id,
        page.change,
        coalesce(broken.procedure_ids, '{}') as broken_procedures,
        page.cause,
        coalesce(a.side, '{"n": 0, "passes": 0, "sessions": []}') as a,
        coalesce(b.side, '{"n": 0, "passes": 0, "sessions": []}') as b
    from page
    left join broken using (shapes)
    left join sides as a on page.case_id = a.case_id and a.place = 1
    left join sides as b on page.case_id = b.case_id and b.place = 2
    order by page.sort_key
),

answer as (
    select
        {{ echo_columns() }},
        {{ json_release('a.release') }} as a,
        {{ json_release('b.release') }} as b,
        (select count(*) from changed) as total,
        {% call json_rows() %} select * from items {% endcall %} as items,
        {{ next_key_cursor('page') }} as next_cursor
    from {{ ref('compared_releases') }} as a
    cross join {{ ref('compared_releases') }} as b
    where a.place = 1 and b.place = 2
)

{{ respond('answer', [unknown_release()]) }}
