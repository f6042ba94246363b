select * from {{ source('tallymark_raw', 'procedure_runs') }}
