select
    workspace,
    release,
    first_sequence,
    sequence
from {{ source('raw', 'releases') }}
