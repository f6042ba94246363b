with cases as (
    select case_id, array_agg(first_with_result) as shapes
    from {{ ref('check_shapes') }}
    cross join unnest(case_ids) as case_id
    group by case_id, {{ by_hashing() }}
)

select
    row_number() over () as likeness,
    shapes,
    count(*) as cases,
    array_agg(case_id) as case_ids
from cases
group by shapes, {{ by_hashing() }}
