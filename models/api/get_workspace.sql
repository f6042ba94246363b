with runs as (
    select * from {{ in_workspace('stg_version_runs') }} as runs
),

procedures as (
    select
        *,
        (
            select max(last_at) from {{ in_workspace('stg_procedure_runs') }} as runs
            where runs.procedure_id = procedures.procedure_id
        ) as last_session_at
    from {{ in_workspace('int_procedures') }} as procedures
),

answer as (
    select
        {{ param('workspace') }} as workspace,
        (select {{ total('runs') }} from runs) as sessions,
        (select {{ json_instant('max(last_at)') }} from runs) as last_session_at,
        array(select distinct agent from runs where agent is not null order by agent) as agents,
        array(select distinct test from runs where test is not null order by test) as tests,
        array(select {{ json_release('release') }} from {{ in_workspace('int_releases') }} as known order by release_order) as releases,
        coalesce(settings.timezone, 'UTC') as timezone,
        settings.monthly_budget_usd,
        newest.*,
        {% call json_rows() %} select * from {{ ref('input_states') }} order by input {% endcall %} as inputs,
        {% call json_rows() %} select {{ fields('procedures') }} from procedures order by procedure_id {% endcall %} as procedures
    from {{ ref('newest_values') }} as newest
    left join {{ in_workspace('stg_settings') }} as settings on true
)

{{ respond('answer') }}
