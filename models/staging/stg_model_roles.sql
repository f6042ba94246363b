select
    workspace,
    role,
    model
from {{ source('raw', 'model_roles') }}
