select * from {{ source('tallymark_raw', 'input_days') }}
