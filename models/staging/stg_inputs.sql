select
    input,
    kind,
    source_keeps,
    read_at,
    fully_read_at,
    problem,
    ignored_columns
from {{ source('tallymark_raw', 'inputs') }}
