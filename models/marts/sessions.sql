with outcomes as (
    select workspace, day, session_id, result as outcome, session_findings as findings
    from {{ ref('int_session_checks') }}
    where is_worst
)

select {{ contract_columns() }}
from {{ ref('stg_sessions') }} as sessions
left join outcomes using (workspace, day, session_id)
