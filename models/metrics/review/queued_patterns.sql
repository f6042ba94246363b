with asked as (
    select * from {{ ref('linked_rules') }}
    where rule_id = any({{ param('rule') }})
)

select
    patterns.*,
    procedures.procedure_name,
    {{ param('rule') }} is null
    or lineage_id = any({{ param('rule') }})
    or (procedure_id, lineage_id) in (select asked.procedure_id, asked.lineage_id from asked) as is_asked,
    row_number() over (order by patterns.findings desc, patterns.rule_order asc) as place
from {{ ref('patterns') }} as patterns
inner join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
where patterns.unreviewed > 0
