{% set page_end = param('offset') ~ ' + ' ~ param('limit') %}

with patterns as (
    select
        *,
        (sum(unreviewed) over (order by place) - unreviewed)::bigint as queued_before
    from {{ ref('queued_patterns') }}
    where is_asked
),

newest as (
    select
        procedure_id,
        lineage_id,
        patterns.procedure_name,
        patterns.name,
        patterns.kind,
        modes.sent_text,
        modes.failure_mode,
        modes.verdict,
        findings.*,
        patterns.queued_before + row_number() over (
            partition by patterns.place order by findings.started_at desc, findings.session_id desc, findings.rule_id asc
        ) as place
    from patterns
    inner join {{ ref('judged_findings') }} as modes using (procedure_id, lineage_id)
    cross join {{ newest_findings_of(
        'modes', where='override_correct is null', most='least(modes.unreviewed, ' ~ page_end ~ ' - patterns.queued_before)'
    ) }} as findings
    where patterns.queued_before < {{ page_end }} and patterns.queued_before + patterns.unreviewed > {{ param('offset') }}
)

select
    *,
    {{ wording_text('newest', 'sent_text') }} as text
from newest
where place > {{ param('offset') }} and place <= {{ page_end }}
