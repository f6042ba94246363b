with by_version as (
    {{ summed('session_cost_measures', by=['version_id'], ignoring=['procedure']) }}
),

costs as (
    select
        versions.arm_id,
        {{ sums_of('session_cost_measures') }}
    from by_version
    inner join {{ ref('pooled_versions') }} as versions using (version_id)
    group by versions.arm_id
)

select
    arm_id,
    {{ session_cost_columns('costs.session_', 'in_scope.rated_sessions', 'in_scope.followed_sessions') }}
from {{ ref('version_configs') }}
left join {{ ref('versions_in_scope') }} as in_scope using (arm_id)
left join costs using (arm_id)
