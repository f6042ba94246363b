with sessions as (
    select
        release,
        {{ total(rated_sessions()) }} as sessions,
        {{ total(per_session('followed')) }} as followed
    from {{ ref('window_checks') }}
    group by release
),

costs as (
    select
        release,
        {{ total(per_session('calls')) }} as calls,
        {{ total(per_session('priced_calls')) }} as priced_calls,
        sum({{ per_session('cost_usd') }}) as cost_usd
    from ({{ windowed('daily_session_costs', filters=check_filters(), where=is_on_a_side()) }}) as days
    group by release
)

select
    sides.side,
    release,
    coalesce(sessions.sessions, 0) as sessions,
    {{ session_cost_columns('costs', 'sessions.sessions', 'sessions.followed') }}
from {{ ref('sides') }} as sides
left join sessions using (release)
left join costs using (release)
