select
    workspace,
    release,
    arrival,
    first_rated_at,
    pruned_first_at,
    pruned_first_rated_at
from {{ source('raw', 'release_dates') }}
