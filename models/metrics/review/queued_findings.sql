{% set page_end = param('offset') ~ ' + ' ~ param('limit') %}

with patterns as (
    select
        *,
        (sum(unreviewed) over (order by place) - unreviewed)::bigint as queued_before
    from {{ ref('queued_patterns') }}
    where is_asked
),

patterns_on_page as (
    select * from patterns
    where queued_before < {{ page_end }} and queued_before + unreviewed > {{ param('offset') }}
),

modes as (
    select * from {{ ref('judged_findings') }}
),

newest as (
    select
        procedure_id,
        lineage_id,
        patterns.procedure_name,
        patterns.name,
        modes.wording_key,
        patterns.kind,
        modes.failure_mode,
        modes.verdict,
        findings.*,
        patterns.queued_before + row_number() over (
            partition by patterns.place
            order by findings.started_at desc, findings.session_id desc, findings.rule_id asc
        ) as place
    from patterns_on_page as patterns
    inner join modes using (procedure_id, lineage_id)
    cross join {{ newest_findings_of(
        'modes', where='override_correct is null', most='least(modes.unreviewed, ' ~ page_end ~ ' - patterns.queued_before)'
    ) }} as findings
),

page as (
    select
        newest.*,
        sent.text as sent_text
    from newest
    inner join {{ in_workspace('stg_wordings') }} as sent using (wording_key, procedure_id, rule_id)
    where newest.place > {{ param('offset') }} and newest.place <= {{ page_end }}
)

select
    *,
    {{ wording_text('page', 'sent_text') }} as text
from page
