select * from {{ source('tallymark_raw', 'overrides') }}
