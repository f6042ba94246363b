with arms as (
    select * from {{ ref('arms') }}
),

checks as (
    select * from {{ ref('arm_checks') }}
),

wordings as (
    select * from {{ ref('arm_wordings') }}
),

rules as (
    select * from {{ ref('current_rules') }}
),

check_counts as (
    select
        place,
        coalesce(procedure_id, '') as procedure_id,
        '' as lineage_id,
        sum(checks) as results,
        sum(followed) as passes,
        sum(measurable - followed) as fails,
        sum(goal_n) as goal_n,
        sum(goals_reached) as goals_reached,
        {{ mean_score('sum(score)', 'sum(scored)') }} as mean_score
    from checks
    group by grouping sets ((place, procedure_id), (place))
),

rule_counts as (
    select
        place,
        procedure_id,
        lineage_id,
        sum(results) as results,
        sum(passes) as passes,
        sum(fails) as fails,
        sum(present) as present,
        sum(absent) as absent
    from wordings
    group by place, procedure_id, lineage_id
),

subjects as (
    select
        '' as procedure_id,
        '' as lineage_id,
        'overall' as kind
    union
    select
        procedure_id,
        '' as lineage_id,
        'procedure' as kind
    from checks
    where checks > 0
    union
    select
        procedure_id,
        lineage_id,
        rules.kind
    from rule_counts
    inner join rules using (procedure_id, lineage_id)
    where rule_counts.results > 0
)

select
    place,
    procedure_id,
    lineage_id,
    subjects.kind,
    coalesce(check_counts.results, rule_counts.results, 0)::bigint as results,
    coalesce(check_counts.passes, rule_counts.passes, 0)::bigint as passes,
    coalesce(check_counts.fails, rule_counts.fails, 0)::bigint as fails,
    coalesce(rule_counts.present, 0)::bigint as present,
    coalesce(rule_counts.absent, 0)::bigint as absent,
    coalesce(check_counts.goal_n, 0)::bigint as goal_n,
    check_counts.goals_reached,
    check_counts.mean_score
from subjects
cross join arms
left join check_counts using (place, procedure_id, lineage_id)
left join rule_counts using (place, procedure_id, lineage_id)
