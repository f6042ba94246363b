select
    release,
    first_at
from {{ ref('window_sessions') }}
where period = 'current' and release is not null
