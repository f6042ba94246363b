-- A rule belongs to one procedure, so cases are alike for it if their checks of that procedure are.
with runs as (
    select array_agg(shape) as shapes
    from {{ ref('check_shapes') }}
    cross join unnest(case_ids) as case_id
    group by case_id, procedure_id, {{ by_hashing() }}
),

alike_runs as (
    select row_number() over () as likeness, count(*) as cases, shapes from runs
    group by shapes, {{ by_hashing() }}
),

results as materialized (
    select shape, member, rule.*
    from {{ ref('check_shapes') }} as shapes
    cross join lateral ({{ unnest_rule_results('shapes') }}) as rule
    where ({{ is_pass('status') }} or {{ is_fail('status') }}) and (wording_key = any(suppressed_keys)) is not true
),

rule_results as materialized (
    select
        shape,
        side,
        {{ compared_row_key('candidate', 'procedure_id', 'lineage_id') }} as row_key,
        ({{ is_pass('status') }})::int as passes
    from results
    inner join {{ ref('arm_wordings') }} using (member, wording_key)
    inner join {{ ref('arm_pairings') }} using (member)
),

tallies as (
    select {{ compared_row_key('candidate', 'procedure_id') }} as row_key, cases, {{ side_sums() }}
    from {{ ref('case_procedures') }}
    group by likeness, cases, candidate, rollup (procedure_id)
    union all
    select row_key, cases, {{ totals_by_side('passes', 1) }}
    from (select likeness, cases, unnest(shapes) as shape from alike_runs) as checks
    inner join rule_results using (shape)
    group by likeness, cases, row_key, {{ by_hashing() }}
)

select row_key, a_passes, a_n, b_passes, b_n, sum(cases) as cases from tallies
group by row_key, a_passes, a_n, b_passes, b_n, {{ by_hashing() }}
