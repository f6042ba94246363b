-- Each check carries its session's columns, and a session has the outcome and findings of its rated checks.
{% set shared = 'workspace, session_id, started_at, agent, release, channel, test, version_id' %}

{% call(workspace) over_tested_days() %}
    with sessions as (
        select
            {{ shared }},
            status,
            case when outcome is not null then {{ severity('outcome') }} end as severity,
            findings
        from {{ of_tested_day(ref('sessions'), workspace) }} as sessions
    ),

    checks as (
        select
            {{ shared }},
            session_status as status,
            max({{ severity('result') }}) filter (where is_rated) as severity,
            sum(findings) filter (where is_rated) as findings
        from {{ of_tested_day(ref('int_checks'), workspace) }} as checks
        group by {{ shared }}, session_status
    )

    select * from ({{ differences('sessions', 'checks') }}) as unmatched
    -- A session need not have a check.
    where only_in = 'checks' or severity is not null
{% endcall %}
