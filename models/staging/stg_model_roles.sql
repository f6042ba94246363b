select
    workspace,
    role,
    model
from {{ source('tallymark_raw', 'model_roles') }}
