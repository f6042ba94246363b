with check_counts as (
    select
        place,
        coalesce(procedure_id, '') as procedure_id,
        '' as lineage_id,
        {{ sums_of('check_measures', ['checks', 'measurable', 'followed', 'goal_n', 'goals_reached', 'scored', 'score']) }}
    from {{ ref('member_checks') }}
    inner join {{ ref('arm_members') }} using (member)
    group by place, rollup (procedure_id)
),

rule_counts as (
    select place, procedure_id, lineage_id, {{ sums_of('rule_measures', ['results', 'passes', 'fails', 'present', 'absent']) }}
    from {{ ref('arm_wordings') }}
    inner join {{ ref('arm_members') }} using (member)
    group by place, procedure_id, lineage_id
),

subjects as (
    select '' as procedure_id, '' as lineage_id, 'overall' as kind
    union
    select procedure_id, lineage_id, 'procedure' from check_counts
    where checks > 0 and procedure_id <> ''
    union
    select procedure_id, lineage_id, kind from rule_counts
    inner join {{ ref('current_rules') }} using (procedure_id, lineage_id)
    where results > 0
)

select
    place,
    subjects.*,
    coalesce(checks, results, 0) as results,
    coalesce(followed, passes, 0) as passes,
    coalesce(measurable - followed, fails, 0) as fails,
    coalesce(present, 0) as present,
    coalesce(absent, 0) as absent,
    coalesce(goal_n, 0) as goal_n,
    goals_reached,
    {{ mean_score('score', 'scored') }} as mean_score
from subjects
cross join {{ ref('arms') }}
left join check_counts using (place, procedure_id, lineage_id)
left join rule_counts using (place, procedure_id, lineage_id)
