select
    'current' as period,
    null::date as bucket,
    tstzrange(first_at, last_at + interval '1 microsecond') as during
from {{ ref('request') }}
