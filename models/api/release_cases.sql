with page as (
    select * from {{ ref('case_page') }}
),

sides as (
    select * from {{ ref('case_sides') }}
),

items as (
    select
        page.case_id,
        page.change,
        coalesce(a.side, '{"n": 0, "passes": 0, "sessions": []}') as a,
        b.side as b
    from page
    left join sides as a on page.case_id = a.case_id and a.place = 1
    inner join sides as b on page.case_id = b.case_id and b.place = 2
    order by page.sort_key
),

answer as (
    select
        {{ echo_columns() }},
        {{ json_release('a.release') }} as a,
        {{ json_release('b.release') }} as b,
        (
            select {{ total('cases') }} from {{ ref('case_changes') }}
            where change = coalesce({{ param('change') }}, change)
        ) as total,
        {% call json_rows() %} select * from items {% endcall %} as items,
        {{ next_key_cursor('page') }} as next_cursor
    from {{ ref('compared_releases') }} as a
    cross join {{ ref('compared_releases') }} as b
    where a.place = 1 and b.place = 2
)

{{ respond('answer', [unknown_release()]) }}
