select * from {{ source('tallymark_raw', 'model_calls') }}
