select * from {{ source('tallymark_raw', 'findings') }}
