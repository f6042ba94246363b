select
    workspace,
    slot,
    topic,
    sequence
from {{ source('tallymark_raw', 'changes') }}
