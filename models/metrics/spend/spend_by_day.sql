with days as (
    select bucket from {{ ref('window_days') }}
),

calls as (
    {{ summed('call_measures', periods=ref('window_days'), columns=spend_measures()) }}
)

select
    bucket as day,
    {{ spend_sums() }}
from days
left join calls using (bucket)
group by bucket
