with sums as (
    select
        procedure_id,
        lineage_id,
        lineage_verdict as verdict,
        {{ sums_of('finding_measures') }}
    from {{ ref('sub_patterns') }}
    group by procedure_id, lineage_id, lineage_verdict
),

rules as (
    select * from {{ ref('current_rules') }}
),

names as (
    select * from {{ in_workspace('int_patterns') }} as names
)

select
    sums.*,
    coalesce(names.name, rules.text) as name,
    names.theme as theme_name
from sums
inner join rules using (procedure_id, lineage_id)
left join names using (procedure_id, lineage_id)
