select
    workspace,
    input,
    day,
    keys
from {{ source('raw', 'input_days') }}
