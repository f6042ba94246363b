with totals as (
    select
        arm_id,
        array_agg(version_id order by version_id) as version_ids,
        case when count(distinct coalesce(agent, '')) = 1 then min(agent) end as agent,
        case when count(distinct coalesce(release, '')) = 1 then min(release) end as release,
        {{ total('sessions') }} as sessions,
        {{ total('rated_sessions') }} as rated_sessions,
        {{ total('followed_sessions') }} as followed_sessions,
        min(first_at) as first_at,
        max(last_at) as last_at
    from {{ ref('member_sessions') }}
    inner join {{ ref('pooled_versions') }} on member = version_id
    group by arm_id
)

select
    arm_id,
    firsts.letter_order,
    firsts.is_counted,
    firsts.config_hash,
    firsts.first_session_id,
    case when totals.arm_id is null then firsts.agent else totals.agent end as agent,
    case when totals.arm_id is null then firsts.release else totals.release end as release,
    coalesce(totals.sessions, 0) as sessions,
    totals.version_ids,
    totals.rated_sessions,
    totals.followed_sessions,
    totals.first_at,
    totals.last_at
from {{ ref('pooled_versions') }} as firsts
left join totals using (arm_id)
where firsts.version_id = arm_id
