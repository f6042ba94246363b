select * from {{ source('tallymark_raw', 'changes') }}
