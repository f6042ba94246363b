select * from {{ source('tallymark_raw', 'published_rules') }}
