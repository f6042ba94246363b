with sessions as (
    select
        version_id,
        {{ sums_of('session_measures') }}
    from {{ ref('version_sessions') }}
    where {{ matches(['test']) }}
    group by version_id
),

checks as (
    select
        version_id,
        sum(rated_sessions) as rated_sessions,
        sum(followed_sessions) as followed_sessions
    from {{ ref('version_checks') }}
    group by version_id
)

select
    sessions.*,
    coalesce(checks.rated_sessions, 0) as rated_sessions,
    coalesce(checks.followed_sessions, 0) as followed_sessions
from sessions
left join checks using (version_id)
