-- A procedure at a time, so that only its wordings are worked out.
with results as materialized (
    select of_check.*
    from {{ in_session('stg_checks') }} as sent
    cross join {% call for_each_row() %}
        select * from {{ in_session('rule_results') }} as results
        where results.procedure_id = sent.procedure_id
    {% endcall %} as of_check
),

overrides as materialized (
    select * from {{ in_session('override_history') }} as overrides
),

audits as (
    select
        *,
        passed is not null and sequence = max(sequence) over (partition by procedure_id) as in_force
    from {{ in_session('stg_audits') }} as audits
),

verdicts as materialized (
    select * from {{ ref('verdict_history') }}
),

rules as (
    select
        results.*,
        findings.reason,
        findings.evidence,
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
    left join {{ in_session('findings') }} as findings using (procedure_id, rule_id)
),

checks as (
    select
        *,
        {% call json_rows() %}
            select passed, in_force, {{ signature_columns('audits') }}
            from audits
            where audits.procedure_id = checks.procedure_id
            order by sequence desc
        {% endcall %} as audits
    from {{ in_session('checks') }} as checks
    left join {{ nested('checks.rules', 'rules', by='procedure_id', order_by='position', suppressed='is_suppressed') }}
        using (procedure_id)
),

calls as (
    select * from {{ in_session('int_session_calls') }} as calls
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
            where configs.config_key = (select sent.config_key from {{ in_session('stg_sessions') }} as sent)
        ), '{}') as config,
        sessions.outcome as result,
        sessions.findings,
        {% call json_rows() %} select {{ fields('checks') }} from checks order by procedure_id {% endcall %} as checks,
        spend.calls as model_calls,
        {{ cost_columns(sums='spend.') }},
        {% call json_rows() %}
            select {{ call_columns() }} from calls
            order by calls.called_at, calls.call_id
            limit {{ most_counted() }}
        {% endcall %} as calls
    from {{ in_session('sessions') }} as sessions
    cross join spend
)

{{ respond('answer', [not_found('answer', 'no session %s', 'session_id')]) }}
