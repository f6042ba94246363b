with links as (
    select * from {{ ref('linked_rules') }}
    where procedure_id = {{ param('procedure') }}
),

asked as (
    select coalesce((select lineage_id from links where rule_id = {{ param('rule_id') }}), {{ param('rule_id') }}) as lineage_id
)

select
    {{ param('procedure') }} collate "C" as procedure_id,
    lineage_id,
    lineage_id || array(select links.rule_id from links where links.lineage_id = asked.lineage_id) as rule_ids
from asked
