select
    likeness,
    cases,
    candidate,
    procedure_id,
    {{ totals_by_side("(result = 'followed')::int", '(' ~ is_measurable('result') ~ ')::int') }}
from (select likeness, cases, unnest(shapes) as shape from {{ ref('alike_cases') }}) as checks
inner join {{ ref('check_shapes') }} using (shape)
inner join {{ ref('arm_pairings') }} using (member)
group by likeness, cases, candidate, procedure_id
