select
    workspace,
    created_at,
    verdicts_stamp,
    patterns_stamp,
    prices_stamp
from {{ source('raw', 'workspaces') }}
