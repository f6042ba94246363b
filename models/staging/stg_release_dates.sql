select
    workspace,
    release,
    arrival,
    first_rated_at,
    pruned_first_at,
    pruned_first_rated_at
from {{ source('tallymark_raw', 'release_dates') }}
