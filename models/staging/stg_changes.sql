select
    workspace,
    slot,
    topic,
    sequence
from {{ source('raw', 'changes') }}
