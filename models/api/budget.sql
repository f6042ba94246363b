with answer as (
    select {{ fields() }} from {{ ref('month_budget') }}
)

{{ respond('answer') }}
