select
    case_id,
    candidate,
    count(*) filter (where side = 'a') as a_sessions,
    count(*) filter (where side = 'b') as b_sessions
from {{ ref('case_sessions') }}
group by case_id, candidate, {{ by_hashing() }}
