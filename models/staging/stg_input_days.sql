select
    workspace,
    input,
    day,
    keys,
    kept_keys
from {{ source('tallymark_raw', 'input_days') }}
