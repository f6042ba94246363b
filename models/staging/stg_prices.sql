select * from {{ source('tallymark_raw', 'prices') }}
