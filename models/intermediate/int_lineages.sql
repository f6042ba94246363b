select
    workspace,
    procedure_id,
    rule_id,
    {{ lineage_id('rule_id', 'previous_rule_id') }} as lineage_id
from {{ ref('stg_accepted_links') }}
where previous_rule_id is not null
