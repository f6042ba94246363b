select
    workspace,
    created_at
from {{ source('tallymark_raw', 'workspaces') }}
