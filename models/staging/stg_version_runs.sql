select * from {{ source('tallymark_raw', 'version_runs') }}
