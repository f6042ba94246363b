with newest as (
    select session_id from {{ in_request('int_call_timings', 'called_at') }} as calls
    order by day desc, called_at desc, call_id desc
    limit 2000
)

select greatest(count(*)::float8 / nullif(count(distinct session_id) + count(*) - count(session_id), 0), 1) as calls_a_session
from newest
