with case_procedures as (
    select * from {{ ref('case_procedures') }}
),

alike_cases as (
    select
        row_number() over () as likeness,
        candidate,
        procedure_shapes,
        sum(cases)::bigint as cases
    from case_procedures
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
),

by_rule as (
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
),

tallies as (
    select
        candidate,
        coalesce(procedure_id, '') as procedure_id,
        '' as lineage_id,
        cases,
        sum(a_passes)::bigint as a_passes,
        sum(a_n)::bigint as a_n,
        sum(b_passes)::bigint as b_passes,
        sum(b_n)::bigint as b_n
    from case_procedures
    group by shapes, cases, candidate, rollup (procedure_id)
    union all
    select * from by_rule
)

select
    {{ compared_row_key('candidate', 'procedure_id', 'lineage_id') }} as row_key,
    a_passes,
    a_n,
    b_passes,
    b_n,
    sum(cases) as cases
from tallies
group by candidate, procedure_id, lineage_id, a_passes, a_n, b_passes, b_n
