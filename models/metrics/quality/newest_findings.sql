-- The table itself is read in its index's order, so only the newest few rows are.
select
    patterns.procedure_id,
    patterns.lineage_id,
    patterns.failure_mode,
    newest.*
from {{ ref('judged_findings') }} as patterns
cross join {{ newest_findings_of(
    'patterns',
    model='stg_findings',
    where=is_finding('findings.status') ~ ' and not ' ~ is_suppressed('patterns.verdict', 'override_correct'),
    most='least(patterns.findings, greatest(' ~ threshold('top_pattern_sessions') ~ ', ' ~ threshold('top_recent_findings') ~ '))',
) }} as newest
