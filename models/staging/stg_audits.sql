select * from {{ source('tallymark_raw', 'audits') }}
