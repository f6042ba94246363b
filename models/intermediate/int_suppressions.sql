select
    workspace,
    procedure_id,
    array_agg(wording_key) as wording_keys,
    jsonb_object_agg(wording_key, lineage_verdict) as lineage_verdicts,
    jsonb_object_agg(wording_key, mode_verdicts) as mode_verdicts
from {{ ref('int_suppressing_verdicts') }}
group by workspace, procedure_id
