select * from {{ source('tallymark_raw', 'settings') }}
