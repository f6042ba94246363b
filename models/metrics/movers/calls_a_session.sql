select greatest(count(*)::float8 / nullif(count(distinct session_id) + count(*) - count(session_id), 0), 1) as calls_a_session
from {{ ref('sampled_calls') }}
