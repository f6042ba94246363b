select * from {{ source('tallymark_raw', 'sessions') }}
