select
    input,
    kind,
    read_at,
    fully_read_at,
    problem,
    ignored_columns
from {{ source('tallymark_raw', 'inputs') }}
