select * from {{ source('tallymark_raw', 'accepted_links') }}
