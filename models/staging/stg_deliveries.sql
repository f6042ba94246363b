select * from {{ source('tallymark_raw', 'deliveries') }}
