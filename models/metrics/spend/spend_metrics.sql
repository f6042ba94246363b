with sums as (
    select * from {{ ref('spend_sums') }}
),

latencies as (
    select * from {{ ref('latency_percentiles') }}
)

select
    period,
    part,
    place,
    {{ spend_columns() }},
    cache_read_tokens,
    cache_write_tokens,
    {{ percent('cache_read_tokens', 'input_tokens') }} as cache_hit_pct,
    errors,
    {{ percent('errors', 'calls') }} as error_pct,
    latency_p50_ms,
    latency_p95_ms
    {{ added_metrics('called_at') }}
from sums
left join latencies using (period, part_number)
