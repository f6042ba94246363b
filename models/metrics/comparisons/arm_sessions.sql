select
    place,
    release,
    {{ total('rated_sessions') }} as rated,
    {{ total('failed_sessions') }} as failed,
    {{ total('failed_sessions + judged_sessions - coalesce(rated_sessions, 0)') }} as lost,
    {{ total('failed_sessions + judged_sessions') }} as finished
from {{ ref('arm_members') }}
left join {{ ref('member_sessions') }} using (member)
group by place, release
