select * from {{ source('tallymark_raw', 'workspaces') }}
