with changed as (
    select
        case_shapes.case_id,
        changes.change,
        changes.change || case_shapes.case_id as sort_key
    from {{ ref('case_shapes') }} as case_shapes
    inner join {{ ref('case_changes') }} as changes using (shapes)
    where changes.change = coalesce({{ param('change') }}, changes.change)
),

counted as (
    select
        *,
        count(*) over () as remaining
    from changed
    where coalesce(sort_key > {{ param('cursor_id') }}, true)
)

select * from counted
order by sort_key
limit coalesce({{ param('limit') }}, 50)
