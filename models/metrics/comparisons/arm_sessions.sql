with by_member as (
    select
        release as member,
        failed_sessions,
        judged_sessions,
        rated_sessions
    from {{ ref('release_sessions') }}
    where not {{ is_comparing_versions() }}
    union all
    select
        version_id as member,
        failed_sessions,
        judged_sessions,
        rated_sessions
    from {{ ref('version_totals') }}
    where {{ is_comparing_versions() }}
)

select
    arm_members.place,
    {{ total('rated_sessions') }} as rated,
    {{ total('failed_sessions') }} as failed,
    {{ total('failed_sessions + judged_sessions - rated_sessions') }} as lost,
    {{ total('failed_sessions + judged_sessions') }} as finished
from {{ ref('arm_members') }} as arm_members
left join by_member using (member)
group by arm_members.place
