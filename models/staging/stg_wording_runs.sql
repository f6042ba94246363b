select * from {{ source('tallymark_raw', 'wording_runs') }}
