with days as (
    select bucket as day from {{ ref('window_days') }}
)

select
    day,
    {{ spend_sums() }}
from days
left join {{ ref('usage_sums') }} using (day)
group by day
