with sessions as (
    {{ summed('session_measures', by=['release'], ignoring=['procedure']) }}
),

-- A session that failed has no procedure to be filtered by, so these counts ignore that filter.
checks as (
    select
        release,
        rated_sessions
    from {{ ref('release_checks') }}
    where {{ param('procedure') }} is null
    union all
    select
        release,
        rated_sessions
    from ({{ summed('check_measures', by=['release'], ignoring=['procedure']) }}) as sums
    where {{ param('procedure') }} is not null
),

rated as (
    select
        release,
        sum(rated_sessions) as rated_sessions
    from checks
    group by release
)

select
    release,
    sessions.failed_sessions,
    sessions.judged_sessions,
    coalesce(rated.rated_sessions, 0) as rated_sessions
from sessions
left join rated using (release)
where sessions.sessions > 0
