with alike_cases as (
    select
        shapes,
        count(*) as cases
    from {{ ref('case_shapes') }}
    group by shapes
),

checks as (
    select
        shapes,
        cases,
        unnest(shapes) as shape
    from alike_cases
),

counts as (
    select
        checks.shapes,
        checks.cases,
        candidate,
        procedure_id,
        array_agg(shape) as procedure_shapes,
        count(*) filter (where side = 'a' and result = 'followed') as a_passes,
        count(*) filter (where side = 'a' and {{ is_measurable('result') }}) as a_n,
        count(*) filter (where side = 'b' and result = 'followed') as b_passes,
        count(*) filter (where side = 'b' and {{ is_measurable('result') }}) as b_n
    from checks
    inner join {{ ref('check_shapes') }} as check_shapes using (shape)
    group by checks.shapes, checks.cases, candidate, procedure_id
)

select
    *,
    a_passes > 0 and b_n > 0 and b_passes = 0 as has_broken
from counts
