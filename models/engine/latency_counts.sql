with calls as (
    {{ measured('latency_measures', ['latency_ms'], periods=ref('breakdown_periods'), parts='breakdown') }}
)

select
    period,
    place,
    part,
    latency_ms,
    sum(calls) as calls
from ({{ in_parts('calls', ref('spend_keys'), 'sum(calls) as calls', by=['latency_ms']) }}) as counts
group by period, place, part, latency_ms, {{ by_hashing() }}
