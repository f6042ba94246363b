with patterns as (
    select * from {{ ref('patterns') }}
    where unreviewed > 0
),

rules as (
    select * from {{ ref('current_rules') }}
),

procedures as (
    select * from {{ in_workspace('int_procedures') }} as procedures
),

asked_lineages as (
    select distinct
        procedure_id,
        lineage_id
    from {{ in_workspace('int_lineages') }} as lineages
    where rule_id = any({{ param('rule') }})
)

select
    procedure_id,
    procedures.procedure_name,
    lineage_id,
    rules.rule_id,
    patterns.name,
    rules.kind,
    patterns.verdict,
    patterns.findings,
    patterns.unreviewed,
    coalesce(lineage_id = any({{ param('rule') }}) or asked_lineages.lineage_id is not null, true) as is_asked,
    row_number() over (order by patterns.findings desc, rules.rule_order asc) as place
from patterns
inner join rules using (procedure_id, lineage_id)
inner join procedures using (procedure_id)
left join asked_lineages using (procedure_id, lineage_id)
