with sums as (
    select
        procedure_id,
        lineage_id,
        lineage_verdict as verdict,
        count(distinct failure_mode) filter (where findings > 0) as failure_modes,
        {{ sums_of('finding_measures') }}
    from {{ ref('judged_findings') }}
    group by procedure_id, lineage_id, lineage_verdict
),

rules as (
    select * from sums
    inner join {{ ref('current_rules') }} using (procedure_id, lineage_id)
)

select
    rules.*,
    coalesce(names.name, rules.text) as name,
    names.theme as theme_name
from rules
left join {{ in_workspace('int_patterns') }} as names using (procedure_id, lineage_id)
