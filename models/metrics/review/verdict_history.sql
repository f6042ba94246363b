with verdicts as (
    select * from ({{ with_lineage('stg_verdicts') }}) as verdicts
    where workspace = {{ param('workspace') }}
)

select
    *,
    verdict is not null and sequence = max(sequence) over by_target as in_force
from verdicts
window by_target as (partition by procedure_id, lineage_id, failure_mode)
