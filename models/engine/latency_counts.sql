with calls as (
    {{ measured('latency_measures', ['latency_ms'], periods=ref('breakdown_periods'), parts='breakdown') }}
)

select period, part_number, latency_ms, calls
from ({{ in_parts('calls', ref('spend_keys'), sums_of('latency_measures'), by=['latency_ms']) }}) as counts
