with calls as (
    select * from {{ ref('int_call_timings') }}
    where latency_ms is not null and not is_aggregate
)

select
    {{ call_dimensions() }},
    {{ two_significant_digits('latency_ms') }} as latency_ms,
    1 as calls
from calls
