select
    patterns.procedure_id,
    patterns.lineage_id,
    patterns.failure_mode,
    newest.*
from {{ ref('judged_findings') }} as patterns
cross join {{ newest_findings_of(
    'patterns',
    where='not ' ~ is_suppressed('patterns.verdict', 'override_correct'),
    most='least(patterns.findings, greatest(' ~ threshold('top_pattern_sessions') ~ ', ' ~ threshold('top_recent_findings') ~ '))',
) }} as newest
