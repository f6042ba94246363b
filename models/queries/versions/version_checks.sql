select
    version_id,
    procedure_id,
    {{ total('checks') }} as checks,
    {{ total('followed') }} as followed,
    {{ total(measurable_checks()) }} as measurable,
    {{ total('goal_n') }} as goal_n,
    {{ total('goals_reached') }} as goals_reached,
    {{ total('session_checks') }} as sessions,
    {{ total('session_followed') }} as sessions_followed
from ({{ windowed('daily_checks', by=['version_id'], filters=session_filters()) }}) as days
group by version_id, procedure_id
