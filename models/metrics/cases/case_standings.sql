with sessions as (
    select case_id, release, bool_and(result = 'followed') as is_followed
    from {{ case_checks() }} as checks
    group by session_id, case_id, release
),

-- Lists of releases, where a row for each release would be as many rows again as there are sessions.
cases as (
    select
        case_id,
        count(*) as trials,
        count(*) filter (where is_followed) as followed,
        array_agg(release) filter (where is_followed) as followed_on,
        array_agg(release) filter (where not is_followed) as unfollowed_on
    from sessions
    group by case_id, {{ by_hashing() }}
)

select
    *,
    {{ percent('followed', 'trials') }} as pass_rate,
    case
        when followed = trials then 'always_passes'
        when followed = 0 then 'always_fails'
        when exists (select unnest(followed_on) intersect select unnest(unfollowed_on)) then 'flaky' -- noqa: LT11
        else 'changed'
    end as standing
from cases
