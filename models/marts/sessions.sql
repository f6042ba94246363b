with outcomes as (
    select * from {{ ref('int_session_checks') }}
    where is_worst
)

select
    workspace,
    session_id,
    day,
    sessions.started_at,
    sessions.ended_at,
    sessions.status,
    {{ dimensions('sessions') }},
    sessions.config_hash,
    outcomes.result as outcome,
    outcomes.session_findings as findings,
    sessions.case_id,
    sessions.attributes
from {{ ref('stg_sessions') }} as sessions
left join outcomes using (workspace, day, session_id)
