select period, bucket, during - tstzrange(null, lower(during) + interval '1 hour') as during
from {{ ref('window_period') }}
