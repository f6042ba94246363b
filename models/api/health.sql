with answer as (
    select count(*) as deployments from {{ ref('stg_deployment') }}
)

{{ respond('answer', needs_workspace=false) }}
