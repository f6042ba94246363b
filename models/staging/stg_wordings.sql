select * from {{ source('tallymark_raw', 'wordings') }}
