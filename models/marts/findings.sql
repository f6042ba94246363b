select
    workspace,
    findings.session_id,
    procedure_id,
    findings.rule_id,
    lineage_id,
    findings.status,
    findings.failure_mode,
    patterns.theme,
    findings.reason,
    coalesce(findings.evidence, '[]') as evidence,
    findings.verdict,
    findings.override_correct,
    findings.is_suppressed,
    findings.is_rated,
    findings.day,
    findings.started_at,
    findings.agent,
    findings.release,
    findings.channel,
    findings.test,
    findings.version_id
from {{ ref('int_findings') }} as findings
left join {{ ref('int_patterns') }} as patterns using (workspace, procedure_id, lineage_id)
