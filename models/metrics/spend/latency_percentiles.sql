with counts as (
    select
        *,
        sum(calls) over (partition by part_number, period order by latency_ms) as calls_so_far,
        sum(calls) over (partition by part_number, period) as all_calls
    from {{ ref('latency_counts') }}
)

select
    period,
    part_number,
    min(latency_ms) filter (where calls_so_far >= 0.5 * all_calls) as latency_p50_ms,
    min(latency_ms) filter (where calls_so_far >= 0.95 * all_calls) as latency_p95_ms
from counts
group by part_number, period
