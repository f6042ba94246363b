{% set is_asked = 'session_id = ' ~ param('session_id') %}

with findings as (
    select * from {{ in_workspace('findings') }} as findings
    where {{ is_asked }}
),

-- A procedure at a time, so that only its wordings are worked out.
results as {{ computed_first() }} (
    select of_check.*
    from {{ in_workspace('stg_checks') }} as sent
    cross join {% call for_each_row() %}
        select * from {{ in_workspace('rule_results') }} as results
        where results.{{ is_asked }} and results.procedure_id = sent.procedure_id
    {% endcall %} as of_check
    where sent.{{ is_asked }}
),

overrides as {{ computed_first() }} (
    select * from {{ ref('override_history') }}
    where {{ is_asked }}
),

audits as (
    select
        *,
        passed is not null and sequence = max(sequence) over (partition by procedure_id) as in_force
    from {{ in_workspace('stg_audits') }} as audits
    where {{ is_asked }}
),

verdicts as {{ computed_first() }} (
    select * from {{ ref('verdict_history') }}
),

rules as (
    select
        procedure_id,
        results.position,
        rule_id,
        results.lineage_id,
        results.text,
        results.kind,
        results.index,
        results.required,
        results.status,
        results.is_suppressed as suppressed,
        findings.reason,
        coalesce(findings.evidence, '[]') as evidence,
        findings.failure_mode,
        findings.verdict,
        findings.override_correct,
        {% call json_rows() %}
            select correct, in_force, {{ signature_columns('overrides') }}
            from overrides
            where overrides.procedure_id = results.procedure_id and overrides.rule_id = results.rule_id
            order by sequence desc
        {% endcall %} as overrides,
        {% call json_rows() %}
            select
                failure_mode,
                verdict,
                -- The failure mode's verdict outranks the pattern's.
                in_force and (failure_mode is not null or not bool_or(in_force and failure_mode is not null) over ()) as in_force,
                {{ signature_columns('verdicts') }}
            from verdicts
            where
                findings.status is not null
                and verdicts.procedure_id = results.procedure_id
                and verdicts.lineage_id = results.lineage_id
                and (verdicts.failure_mode is null or verdicts.failure_mode = findings.failure_mode)
            order by sequence desc
        {% endcall %} as verdicts
    from results
    left join findings using (procedure_id, rule_id)
),

rules_by_check as (
    select
        procedure_id,
        json_agg(
            {% call json_row() %}
                select
                    rule_id, lineage_id, text, kind, index, required, status, suppressed, reason, evidence, failure_mode,
                    verdict, override_correct, overrides, verdicts
            {% endcall %}
            order by position
        ) as rules
    from rules
    group by procedure_id
),

checks as (
    select
        procedure_id,
        procedure_name,
        applicable,
        excluded_reason,
        goal_reached,
        score,
        result,
        checked_result,
        {% call json_rows() %}
            select passed, in_force, {{ signature_columns('audits') }}
            from audits
            where audits.procedure_id = checks.procedure_id
            order by sequence desc
        {% endcall %} as audits,
        coalesce(of_check.rules, '[]') as rules
    from {{ in_workspace('checks') }} as checks
    left join rules_by_check as of_check using (procedure_id)
    where {{ is_asked }}
),

calls as (
    select * from {{ in_workspace('int_session_calls') }} as calls
    where {{ is_asked }}
),

spend as (
    select
        {{ total('calls') }} as calls,
        {{ cost_sums() }}
    from (select {{ cost_measures('calls') }} from calls) as costs
),

answer as (
    select
        {{ session_columns('sessions') }},
        coalesce((
            select configs.config from {{ in_workspace('stg_configs') }} as configs
            where
                configs.config_key = (
                    select sent.config_key from {{ in_workspace('stg_sessions') }} as sent where sent.{{ is_asked }}
                )
        ), '{}') as config,
        sessions.outcome as result,
        sessions.findings,
        {% call json_rows() %} select * from checks order by procedure_id {% endcall %} as checks,
        spend.calls as model_calls,
        {{ cost_columns(sums='spend.') }},
        {% call json_rows() %}
            select {{ call_columns() }} from calls
            order by calls.called_at, calls.call_id
            limit {{ most_counted() }}
        {% endcall %} as calls
    from {{ in_workspace('sessions') }} as sessions
    cross join spend
    where sessions.{{ is_asked }}
)

{{ respond('answer', [(404, 'not exists (select from answer)', "'no session ' || " ~ quoted(param('session_id')))]) }}
