with sessions as (
    select
        place,
        {{ total(per_session('rated_sessions', 'checks')) }} as sessions,
        {{ total(per_session('followed_sessions', 'followed')) }} as followed
    from {{ ref('arm_checks') }}
    group by place
),

costs as (
    select
        release,
        {{ rated_costs() }}
    from ({{ summed('session_cost_measures', by=['release'], where=is_in_an_arm('release')) }}) as sums
)

select
    place,
    release,
    coalesce(sessions.sessions, 0) as sessions,
    {{ session_cost_columns('costs.rated_', 'sessions.sessions', 'sessions.followed') }}
from {{ ref('compared_releases') }}
left join sessions using (place)
left join costs using (release)
