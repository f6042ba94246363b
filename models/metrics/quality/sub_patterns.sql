select
    procedure_id,
    lineage_id,
    failure_mode as sub_pattern,
    verdict,
    lineage_verdict,
    {{ sums_of('finding_measures') }}
from {{ ref('judged_findings') }}
group by procedure_id, lineage_id, failure_mode, verdict, lineage_verdict
