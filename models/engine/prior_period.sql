select
    'prior' as period,
    null::date as bucket,
    tstzrange(prior_first_at, prior_last_at + interval '1 microsecond') as during
from {{ ref('request') }}
