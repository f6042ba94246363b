{% set is_asked = "(procedure_id, lineage_id) = (select procedure_id, lineage_id from " ~ ref('asked_rule') ~ ")" %}
{% set most_overrides = 'coalesce(' ~ param('limit') ~ ', ' ~ threshold('top_overrides') ~ ')' %}

with run as (
    select {{ rule_row_columns('rules') }}
    from {{ ref('rule_rows') }} as rules
    where {{ is_asked }}
),

only_published as (
    select
        procedure_id,
        lineage_id,
        rule_id,
        coalesce(text, rule_id) as text,
        kind,
        index,
        '[]'::json as wording_history,
        null::json as reworded_in,
        0 as reviewed,
        {{ rate_object('0', '0') }} as checker_precision
    from {{ in_workspace('int_published_rules') }} as published
    where {{ is_asked }} and not exists (select from run)
    order by sequence desc
    limit 1
),

rule as (
    select * from run
    union all
    select * from only_published
),

answer as (
    select
        {{ echo_columns() }},
        rule.*,
        (select lineage_verdict from {{ ref('asked_rule_verdicts') }}) as verdict,
        {% call json_row() %}
            select
                names.name,
                names.theme,
                verdicts.lineage_verdict as verdict
            from {{ ref('asked_rule_verdicts') }} as verdicts
            left join {{ in_workspace('int_patterns') }} as names on {{ is_asked }}
        {% endcall %} as pattern,
        {% call json_rows() %}
            select
                rule_id,
                text,
                {{ json_release('from_release') }} as from_release,
                {{ json_instant('first_seen') }} as first_seen,
                {{ json_instant('last_seen') }} as last_seen,
                results
            from {{ ref('wordings') }} as wordings
            where {{ is_asked }}
            order by wordings.last_seen desc, wordings.last_session_id desc, wordings.rule_id asc
        {% endcall %} as wordings,
        {% call json_rows() %}
            select
                rule_id,
                previous_rule_id,
                source,
                {{ json_release('links.release') }} as release,
                round(similarity::numeric, 2) as similarity
            from ({{ with_lineage('stg_accepted_links') }}) as links
            where workspace = {{ param('workspace') }} and {{ is_asked }}
            order by rule_id
        {% endcall %} as links,
        {% call json_row() %}
            select {{ rule_rate_columns('rule.kind', 'counts') }}
            from {{ ref('asked_rule_counts') }} as counts
            where not (counts.is_by_release or counts.is_by_agent)
        {% endcall %} as overall,
        {% call json_rows() %}
            select
                {{ json_release('counts.release') }} as release,
                {{ rule_rate_columns('rule.kind', 'counts') }}
            from {{ ref('asked_rule_counts') }} as counts
            left join {{ ref('releases') }} as releases on counts.release = releases.release
            where counts.is_by_release
            order by releases.release_order
        {% endcall %} as releases,
        {% call json_rows() %}
            select
                counts.agent,
                {{ rule_rate_columns('rule.kind', 'counts') }}
            from {{ ref('asked_rule_counts') }} as counts
            where counts.is_by_agent
            order by counts.agent
        {% endcall %} as agents,
        {% call json_rows() %} select * from {{ ref('pattern_rows') }} {% endcall %} as patterns,
        {% call json_rows() %}
            select
                session_id,
                {{ json_instant('started_at') }} as started_at,
                rule_id,
                status,
                override_correct,
                reason,
                failure_mode,
                coalesce(evidence, '[]') as evidence
            from {{ ref('newest_findings') }} as findings
            order by findings.started_at desc, findings.session_id desc
            limit {{ threshold('top_recent_findings') }}
        {% endcall %} as recent_findings,
        {% call json_rows() %}
            select
                rule_id,
                failure_mode,
                verdict,
                in_force,
                {{ signature_columns('verdicts') }}
            from {{ ref('verdict_history') }} as verdicts
            where {{ is_asked }}
            order by sequence desc
        {% endcall %} as verdicts,
        {% call json_rows() %}
            select
                session_id,
                rule_id,
                correct,
                in_force,
                {{ signature_columns('overrides') }}
            from {{ ref('asked_rule_overrides') }} as overrides
            order by sequence desc, session_id desc
            limit {{ most_overrides }} offset {{ param('offset') }}
        {% endcall %} as overrides,
        counted.total as overrides_total,
        {{ next_offset('counted.total', most_overrides) }} as next_offset
    from rule
    cross join (select count(*) as total from {{ ref('asked_rule_overrides') }}) as counted
)

{{ respond('answer', [(
    404,
    'not exists (select from rule)',
    "'no rule ' || " ~ quoted(param('rule_id')) ~ " || ' in procedure ' || " ~ quoted(param('procedure')),
)]) }}
