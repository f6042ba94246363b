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
    sessions.agent,
    sessions.release,
    sessions.channel,
    sessions.test,
    sessions.version_id,
    sessions.config_hash,
    outcomes.result as outcome,
    outcomes.session_findings as findings
from {{ ref('stg_sessions') }} as sessions
left join outcomes using (workspace, day, session_id)
