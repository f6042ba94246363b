with sessions as (
    select
        release,
        {{ total(per_session('rated_sessions', 'checks')) }} as sessions,
        {{ total(per_session('followed_sessions', 'followed')) }} as followed
    from {{ ref('release_checks') }}
    group by release
),

costs as (
    select
        release,
        {{ per_session('session_unpriced_calls', 'unpriced_calls') }} as unpriced_calls,
        {{ per_session('session_cost_usd', 'cost_usd') }} as cost_usd
    from ({{ summed('session_cost_measures', by=['release'], where=is_compared_release()) }}) as sums
)

select
    sides.side,
    release,
    coalesce(sessions.sessions, 0) as sessions,
    {{ session_cost_columns('costs.cost_usd', 'costs.unpriced_calls', 'sessions.sessions', 'sessions.followed') }}
from {{ ref('compared_releases') }} as sides
left join sessions using (release)
left join costs using (release)
