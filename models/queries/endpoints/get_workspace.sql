with answer as (
    select
        {{ param('workspace') }} as workspace,
        (select {{ total('runs') }} from {{ own('stg_version_runs') }} as runs) as sessions,
        (select {{ json_instant('max(last_at)') }} from {{ own('stg_version_runs') }} as runs) as last_session_at,
        (
            select {{ json_instant('called_at') }} from {{ own('int_real_calls') }} as calls
            order by calls.day desc, calls.called_at desc limit 1
        ) as last_call_at,
        array(
            select distinct agent from {{ own('stg_version_runs') }} as runs
            where agent is not null order by agent
        ) as agents,
        array(
            select distinct test from {{ own('stg_version_runs') }} as runs
            where test is not null order by test
        ) as tests,
        array(
            select {{ json_release('releases.release') }} from {{ ref('releases') }} as releases
            order by releases.release_order
        ) as releases,
        {% call json_rows() %}
            select
                procedure_id,
                procedure_name
            from {{ own('int_procedures') }} as procedures
            order by procedure_id
        {% endcall %} as procedures
)

{{ respond('answer') }}
