with alike_cases as (
    select
        row_number() over () as likeness,
        candidate,
        procedure_shapes,
        sum(cases)::bigint as cases
    from {{ ref('case_procedures') }}
    group by candidate, procedure_shapes
),

checks as (
    select
        likeness,
        candidate,
        cases,
        unnest(procedure_shapes) as shape
    from alike_cases
),

lineages as (
    select distinct
        wording_key,
        procedure_id,
        lineage_id
    from {{ ref('arm_wordings') }}
),

results as (
    select
        shapes.shape,
        shapes.candidate,
        shapes.side,
        lineages.procedure_id,
        lineages.lineage_id,
        {{ is_pass('rule.status') }} as is_pass
    from {{ ref('check_shapes') }} as shapes
    cross join lateral ({{ unnest_rule_results('shapes') }}) as rule
    inner join lineages using (wording_key)
    where
        ({{ is_pass('rule.status') }} or {{ is_fail('rule.status') }})
        and (wording_key = any(shapes.suppressed_keys)) is not true
)

select
    candidate,
    results.procedure_id,
    results.lineage_id,
    checks.cases,
    count(*) filter (where side = 'a' and is_pass) as a_passes,
    count(*) filter (where side = 'a') as a_n,
    count(*) filter (where side = 'b' and is_pass) as b_passes,
    count(*) filter (where side = 'b') as b_n
from checks
inner join results using (shape, candidate)
group by checks.likeness, checks.cases, candidate, results.procedure_id, results.lineage_id
