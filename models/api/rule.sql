{% set most_overrides = 'coalesce(' ~ param('limit') ~ ', ' ~ threshold('top_overrides') ~ ')' %}

with only_published as (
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
    where {{ is_asked_rule('published') }} and not exists (select from {{ ref('rule_rows') }})
    order by sequence desc
    limit 1
),

rule as (
    select {{ fields(of='rule_rows') }} from {{ ref('rule_rows') }}
    union all
    select * from only_published
),

counts as (
    select * from {{ ref('asked_rule_counts') }}
),

overrides as (
    select * from {{ ref('override_history') }} as overrides
    where {{ is_asked_rule('overrides') }}
),

answer as (
    select
        {{ echo_columns() }},
        rule.*,
        (select lineage_verdict from {{ ref('asked_rule_verdicts') }}) as verdict,
        {% call json_row() %}
            select {{ fields('pattern', verdict='lineage_verdict') }} from {{ ref('asked_rule_verdicts') }}
            left join {{ in_workspace('int_patterns') }} as names using (procedure_id, lineage_id)
        {% endcall %} as pattern,
        {% call json_rows() %}
            select {{ fields('wordings') }} from {{ ref('wordings') }} as wordings
            where {{ is_asked_rule('wordings') }} and wordings.first_seen is not null
            order by wordings.last_seen desc, wordings.last_session_id desc, wordings.rule_id asc
        {% endcall %} as wordings,
        {% call json_rows() %}
            select {{ fields('links', similarity='round(similarity::numeric, 2)') }}
            from {{ in_workspace('stg_accepted_links') }} as links
            where {{ is_asked_rule('links') }}
            order by rule_id
        {% endcall %} as links,
        {% call json_row() %}
            select {{ rule_rate_columns('rule.kind', 'counts') }} from counts
            where not (is_by_release or is_by_agent)
        {% endcall %} as overall,
        {% call json_rows() %}
            select {{ fields('releases') }}, {{ rule_rate_columns('rule.kind', 'counts') }} from counts
            left join {{ ref('releases') }} as releases using (release)
            where counts.is_by_release
            order by releases.release_order
        {% endcall %} as releases,
        {% call json_rows() %}
            select agent, {{ rule_rate_columns('rule.kind', 'counts') }} from counts
            where is_by_agent
            order by agent
        {% endcall %} as agents,
        {% call json_rows() %} select * from {{ ref('pattern_rows') }} {% endcall %} as patterns,
        {% call json_rows() %}
            select {{ fields('recent_findings') }} from {{ ref('newest_findings') }} as findings
            order by findings.started_at desc, findings.session_id desc
            limit {{ threshold('top_recent_findings') }}
        {% endcall %} as recent_findings,
        {% call json_rows() %}
            select {{ fields('verdicts') }}, {{ signature_columns('verdicts') }} from {{ ref('verdict_history') }} as verdicts
            where {{ is_asked_rule('verdicts') }}
            order by sequence desc
        {% endcall %} as verdicts,
        {% call json_rows() %}
            select {{ fields('overrides') }}, {{ signature_columns('overrides') }} from overrides
            order by sequence desc, session_id desc
            limit {{ most_overrides }} offset {{ param('offset') }}
        {% endcall %} as overrides,
        counted.total as overrides_total,
        {{ next_offset('counted.total', most_overrides) }} as next_offset
    from rule
    cross join (select count(*) as total from overrides) as counted
)

{{ respond('answer', [not_found('rule', 'no rule %s in procedure %s', 'rule_id', 'procedure')]) }}
