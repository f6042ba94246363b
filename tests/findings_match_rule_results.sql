-- The findings are exactly the failed and unheeded rule results, and each check counts its own.
{% set columns -%}
    workspace, session_id, procedure_id, wording_key, status, required, is_suppressed, is_rated,
    started_at, agent, release, channel, test, version_id
{%- endset %}

{% call(workspace) over_tested_days() %}
    with findings as (
        select {{ columns }} from {{ of_tested_day(ref('int_findings'), workspace) }} as findings
    ),

    results as (
        select {{ columns }} from {{ of_tested_day(ref('int_rule_results'), workspace) }} as results
        where {{ is_fail('status') }} or status = 'unheeded'
    ),

    counted as (
        select
            workspace,
            session_id,
            procedure_id,
            count(*) filter (where not is_suppressed) as findings,
            count(*) filter (where is_suppressed) as suppressed
        from findings
        group by workspace, session_id, procedure_id
    ),

    checks as (
        select
            workspace,
            session_id,
            procedure_id,
            findings,
            suppressed
        from {{ of_tested_day(ref('int_checks'), workspace) }} as checks
        where findings <> 0 or suppressed <> 0
    )

    select
        only_in,
        workspace,
        session_id,
        procedure_id
    from ({{ differences('findings', 'results') }}) as unmatched_findings
    union all
    select
        only_in,
        workspace,
        session_id,
        procedure_id
    from ({{ differences('checks', 'counted') }}) as unmatched_counts
{% endcall %}
