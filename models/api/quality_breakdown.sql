with parts as (
    {{ breakdown_rows(ref('quality_metrics'), ref('pass_rate_contributions'), 'contribution_points') }}
),

answer as (
    select
        {{ echo_columns() }},
        {{ breakdown_fields('parts') }}
)

{{ respond('answer', [unknown_order('parts')]) }}
