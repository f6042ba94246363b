with rule as (
    select * from {{ ref('asked_rule') }}
),

rule_ids as (
    select lineage_id as rule_id from rule
    union
    select lineages.rule_id from {{ in_workspace('int_lineages') }} as lineages
    inner join rule using (procedure_id, lineage_id)
)

select overrides.*
from rule_ids
cross join
    {% call for_each_row() %}
        select * from {{ ref('override_history') }} as history
        where history.rule_id = rule_ids.rule_id and history.procedure_id = {{ param('procedure') }}
    {% endcall %} as overrides
