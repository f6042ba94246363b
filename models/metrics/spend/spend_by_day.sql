select
    bucket as day,
    {{ spend_sums() }}
from {{ ref('window_days') }}
left join {{ ref('daily_sums') }} using (bucket)
group by bucket
