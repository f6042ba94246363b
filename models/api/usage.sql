with answer as (
    select
        {{ echo_window() }},
        {% call json_row() %} select {{ spend_columns() }} from {{ ref('spend_total') }} {% endcall %} as total,
        {% call json_rows() %}
            select purpose, {{ spend_columns() }} from {{ ref('spend_by_purpose') }} as purposes
            order by coalesce(purposes.cost_usd, 0) desc, purpose asc
        {% endcall %} as by_purpose,
        {% call json_rows() %}
            select {{ fields('by_model') }}, {{ spend_columns() }} from {{ ref('spend_by_model') }} as models
            order by coalesce(models.cost_usd, 0) desc, model asc
        {% endcall %} as by_model,
        {% call json_rows() %} select day, {{ spend_columns() }} from {{ ref('spend_by_day') }} order by day {% endcall %} as daily,
        sessions,
        {{ cost_columns({'per_session_usd': 'sessions'}, sums='session_', named='session_') }},
        {{ cost_columns({'shadow_cost_usd': 1}, sums='shadow_', named='shadow_') }},
        (select overlapping_sums from {{ ref('overlapping_sums') }}) as overlapping_sums,
        suspect_calls as suspect_count,
        {% call json_rows() %}
            select {{ fields('suspect_calls') }} from {{ ref('suspect_calls') }} as calls
            order by calls.cost_gap_usd desc, calls.call_id asc
        {% endcall %} as suspect_calls
    from {{ ref('spend_total') }} as spend_total
)

{{ respond('answer') }}
