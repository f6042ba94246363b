select
    workspace,
    created_at
from {{ source('raw', 'workspaces') }}
