with newest as (
    {{ newest_in_request('int_call_timings', 'session_id', 2000, 'called_at') }}
)

select greatest(count(*)::float8 / nullif(count(distinct session_id) + count(*) - count(session_id), 0), 1) as calls_a_session
from newest
