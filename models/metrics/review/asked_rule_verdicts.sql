select
    procedure_id,
    lineage_id,
    verdicts.lineage_verdict,
    coalesce(verdicts.mode_verdicts, '{}') as mode_verdicts
from {{ ref('asked_rule') }}
left join {{ in_workspace('int_verdicts') }} as verdicts using (procedure_id, lineage_id)
