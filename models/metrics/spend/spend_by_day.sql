with calls as (
    {{ summed('call_measures', periods=ref('window_days'), columns=spend_measures()) }}
)

select
    bucket as day,
    {{ spend_sums() }}
from {{ ref('window_days') }}
left join calls using (bucket)
group by bucket
