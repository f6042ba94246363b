select * from {{ source('tallymark_raw', 'checks') }}
