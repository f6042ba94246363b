with answer as (
    select array(select workspace from {{ ref('stg_workspaces') }} order by workspace) as workspaces
)

{{ respond('answer', needs_workspace=false) }}
