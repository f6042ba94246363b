select * from {{ source('tallymark_raw', 'alerts') }}
