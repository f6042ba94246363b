with own as (
    select coalesce(jsonb_object_agg(role, model), '{}') as roles from {{ in_workspace('stg_model_roles') }} as roles
)

select
    key collate "C" as role,
    value collate "C" as model
from jsonb_each_text(coalesce({{ param('models') }}, (select model_roles || own.roles from {{ ref('stg_deployment') }}, own)))
