select * from {{ source('tallymark_raw', 'deployment') }}
