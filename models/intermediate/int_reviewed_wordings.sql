select
    workspace,
    procedure_id,
    lineage_id,
    wordings.wording_key,
    verdicts.lineage_verdict,
    verdicts.mode_verdicts
from {{ ref('int_wordings') }} as wordings
left join {{ ref('int_verdicts') }} as verdicts using (workspace, procedure_id, lineage_id)
