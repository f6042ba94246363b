{% set override -%}
    (
        select overrides.correct from {{ own('stg_overrides') }} as overrides
        where overrides.session_id = findings.session_id and overrides.procedure_id = findings.procedure_id
            and overrides.rule_id = findings.rule_id
    )
{%- endset %}

select
    patterns.procedure_id,
    patterns.lineage_id,
    patterns.failure_mode,
    newest.*
from {{ ref('window_findings') }} as patterns
-- Not int_findings: this walks an index from the newest finding back, and stops when it has enough.
cross join lateral (
    select
        findings.session_id,
        findings.started_at,
        findings.status,
        findings.reason,
        findings.evidence
    from {{ own('stg_findings') }} as findings
    where
        findings.wording_key = patterns.wording_key
        and coalesce(findings.failure_mode, '') = coalesce(patterns.failure_mode, '')
        and findings.started_at between {{ param('start') }} and {{ param('end') }}
        and {{ matches(session_filters()) }}
        and {{ is_ratable('findings') }}
        and (patterns.suppressed = 0 or not {{ is_suppressed('patterns.verdict', override) }})
    order by findings.started_at desc, findings.session_id desc
    limit {{ [var('top_pattern_sessions'), var('top_recent_findings')] | max }}
) as newest
where patterns.findings > 0
