select
    patterns.procedure_id,
    patterns.lineage_id,
    patterns.failure_mode,
    newest.*
from {{ ref('judged_findings') }} as patterns
cross join lateral (
    select
        findings.session_id,
        findings.started_at,
        findings.rule_id,
        findings.status,
        findings.override_correct,
        findings.reason,
        findings.evidence
    from {{ in_workspace('stg_findings') }} as findings
    where
        findings.wording_key = patterns.wording_key
        and coalesce(findings.failure_mode, '') = coalesce(patterns.failure_mode, '')
        and findings.started_at between {{ requested('first_at') }} and {{ requested('last_at') }}
        and {{ in_scope() }}
        and {{ is_finding('findings.status') }}
        and {{ is_ratable('findings') }}
        and not {{ is_suppressed('patterns.verdict', 'findings.override_correct') }}
    order by findings.started_at desc, findings.session_id desc
    limit least(patterns.findings, greatest({{ threshold('top_pattern_sessions') }}, {{ threshold('top_recent_findings') }}))
) as newest
