select * from {{ source('tallymark_raw', 'configs') }}
