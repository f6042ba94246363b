select
    workspace,
    input,
    day,
    keys
from {{ source('tallymark_raw', 'input_days') }}
