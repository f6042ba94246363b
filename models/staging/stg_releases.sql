select
    workspace,
    release,
    released_at,
    has_procedures,
    first_sequence,
    sequence
from {{ source('tallymark_raw', 'releases') }}
