select
    period,
    part,
    latency_ms,
    sum(calls) as calls
from ({{ in_parts(by_asked_keys('latency_measures', by=['latency_ms']), ref('spend_keys')) }}) as counts
group by period, part, latency_ms
