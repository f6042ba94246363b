select
    *,
    verdict is not null and sequence = max(sequence) over (partition by procedure_id, lineage_id, failure_mode) as in_force
from ({{ with_lineage('stg_verdicts') }}) as verdicts
where workspace = {{ param('workspace') }}
