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
        {{ per_session('session_unpriced_calls', 'unpriced_calls') }} as unpriced_calls,
        {{ per_session('session_partly_priced_calls', 'partly_priced_calls') }} as partly_priced_calls,
        {{ per_session('session_cost_usd', 'cost_usd') }} as cost_usd
    from ({{ summed('session_cost_measures', by=['release'], where=is_in_an_arm('release')) }}) as sums
)

select
    place,
    release,
    coalesce(sessions.sessions, 0) as sessions,
    {{ session_cost_columns('costs.cost_usd', 'costs.unpriced_calls', 'sessions.sessions', 'sessions.followed') }},
    coalesce(costs.partly_priced_calls, 0) as partly_priced_calls
from {{ ref('compared_releases') }}
left join sessions using (place)
left join costs using (release)
