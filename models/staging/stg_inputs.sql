select * from {{ source('tallymark_raw', 'inputs') }}
