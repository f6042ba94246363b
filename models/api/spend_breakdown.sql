with parts as (
    {{ breakdown_rows(ref('spend_metrics'), ref('spend_changes'), 'change_usd') }}
),

answer as (
    select
        {{ echo_window() }},
        {{ breakdown_fields('parts') }}
)

{{ respond('answer', [unknown_order('parts')]) }}
