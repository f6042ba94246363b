select * from {{ source('tallymark_raw', 'verdicts') }}
