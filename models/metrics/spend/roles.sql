select
    role,
    coalesce(own_roles.model, deployment.model) as model
from (
    select
        entry.key collate "C" as role,
        entry.value collate "C" as model
    from jsonb_each_text((select model_roles from {{ ref('stg_deployment') }})) as entry
) as deployment
full join {{ in_workspace('stg_model_roles') }} as own_roles using (role)
