select
    workspace,
    day,
    sessions_stamp,
    calls_stamp
from {{ source('raw', 'days') }}
