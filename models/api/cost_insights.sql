with cost_centers as (
    select purpose as task_type, {{ cost_columns({'total_cost': 1}) }}, calls as call_count, avg_tokens_in, avg_tokens_out
    from {{ ref('purpose_costs') }}
    order by coalesce(cost_usd, 0) desc, purpose asc
    limit {{ threshold('top_costs') }}
),

answer as (
    select
        {{ echo_window() }},
        {% call json_rows() %} select * from cost_centers {% endcall %} as top_cost_centers,
        {% call json_rows() %} select * from {{ ref('system_prompt_groups') }} order by place {% endcall %} as system_prompt_groups,
        {% call json_rows() %} select * from {{ ref('quality_cost_mismatches') }} order by place {% endcall %} as quality_cost_mismatches,
        {% call json_rows() %} select * from {{ ref('token_bloat_outliers') }} order by place {% endcall %} as token_bloat_outliers
)

{{ respond('answer') }}
