select * from {{ source('tallymark_raw', 'patterns') }}
