with answer as (
    select
        {{ param('workspace') }} as workspace,
        (select {{ total('runs') }} from {{ in_workspace('stg_version_runs') }} as runs) as sessions,
        (select {{ json_instant('max(last_at)') }} from {{ in_workspace('stg_version_runs') }} as runs) as last_session_at,
        (
            select {{ json_instant('called_at') }} from {{ in_workspace('int_real_calls') }} as calls
            order by calls.day desc, calls.called_at desc limit 1
        ) as last_call_at,
        array(
            select distinct agent from {{ in_workspace('stg_version_runs') }} as runs
            where agent is not null order by agent
        ) as agents,
        array(
            select distinct test from {{ in_workspace('stg_version_runs') }} as runs
            where test is not null order by test
        ) as tests,
        array(
            select {{ json_release('releases.release') }} from {{ ref('releases') }} as releases
            order by releases.release_order
        ) as releases,
        (select coalesce(max(timezone collate "C"), 'UTC') from {{ in_workspace('stg_settings') }} as settings) as timezone,
        (select monthly_budget_usd from {{ in_workspace('stg_settings') }} as settings) as monthly_budget_usd,
        {%- for name in ['channel', 'purpose', 'model', 'provider'] %}
        array(select value from {{ ref('filter_values') }} where name = '{{ name }}' order by value) as {{ name }}s,
        {%- endfor %}
        {% call json_rows() %} select * from {{ ref('attribute_values') }} order by name {% endcall %} as attributes,
        {% call json_rows() %} select * from {{ ref('input_states') }} order by input {% endcall %} as inputs,
        {% call json_rows() %}
            select
                procedure_id,
                procedure_name,
                (
                    select {{ json_instant('max(last_at)') }} from {{ in_workspace('stg_procedure_runs') }} as runs
                    where runs.procedure_id = procedures.procedure_id
                ) as last_session_at
            from {{ in_workspace('int_procedures') }} as procedures
            order by procedure_id
        {% endcall %} as procedures
)

{{ respond('answer') }}
