select * from {{ source('tallymark_raw', 'published_wordings') }}
