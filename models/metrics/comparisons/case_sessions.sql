select case_id, candidate, side, session_id, status
from {{ in_request('stg_sessions', ignoring=['procedure']) }} as sessions
inner join {{ ref('arm_pairings') }} on member = {{ arm_member() }}
where case_id is not null
