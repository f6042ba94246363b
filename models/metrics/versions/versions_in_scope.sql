with versions as (
    select * from {{ ref('pooled_versions') }}
),

totals as (
    select * from {{ ref('version_totals') }}
),

pooled as (
    select
        versions.arm_id,
        array_agg(version_id order by version_id) as version_ids,
        min(versions.agent) as agent,
        min(coalesce(versions.agent, '')) = max(coalesce(versions.agent, '')) as has_one_agent,
        min(versions.release) as release,
        min(coalesce(versions.release, '')) = max(coalesce(versions.release, '')) as has_one_release,
        {{ total('totals.sessions') }} as sessions,
        {{ total('totals.rated_sessions') }} as rated_sessions,
        {{ total('totals.followed_sessions') }} as followed_sessions,
        min(totals.first_at) as first_at,
        max(totals.last_at) as last_at
    from totals
    inner join versions using (version_id)
    group by versions.arm_id
)

select
    pooled.arm_id,
    first_versions.letter_order,
    pooled.version_ids,
    case when pooled.has_one_agent then pooled.agent end as agent,
    case when pooled.has_one_release then pooled.release end as release,
    first_versions.config_hash,
    pooled.sessions,
    pooled.rated_sessions,
    pooled.followed_sessions,
    pooled.first_at,
    pooled.last_at
from pooled
inner join versions as first_versions on pooled.arm_id = first_versions.version_id
