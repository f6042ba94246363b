select * from {{ source('tallymark_raw', 'releases') }}
