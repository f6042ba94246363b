select
    procedure_id,
    lineage_id,
    {{ sum_rule_counts() }}
from {{ ref('window_rules') }}
group by procedure_id, lineage_id
