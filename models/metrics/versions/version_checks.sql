select
    version_id,
    procedure_id,
    {{ total('checks') }} as checks,
    {{ total('followed') }} as followed,
    {{ total('measurable') }} as measurable,
    {{ total('goal_n') }} as goal_n,
    {{ total('goals_reached') }} as goals_reached,
    {{ total('rated_sessions') }} as sessions,
    {{ total('followed_sessions') }} as sessions_followed
from ({{ summed('check_measures', by=['version_id', 'procedure_id'], ignoring=['procedure']) }}) as sums
group by version_id, procedure_id
