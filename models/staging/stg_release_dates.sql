select
    workspace,
    release,
    arrival,
    pruned_first_at,
    pruned_first_rated_at
from {{ source('tallymark_raw', 'release_dates') }}
