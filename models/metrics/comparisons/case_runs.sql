with sessions as (
    select
        *,
        {{ arm_member() }} as member
    from {{ in_request('stg_sessions', ignoring=['procedure']) }} as sessions
    where case_id is not null and {{ is_in_an_arm(arm_member()) }}
),

-- Under a procedure filter, a session that was rated on another procedure is not unrated.
rated_elsewhere as (
    select distinct session_id from {{ in_request('stg_checks', ignoring=['procedure']) }} as checks
    where case_id is not null and procedure_id <> {{ param('procedure') }} and {{ is_rated('checks') }}
),

sides as (
    select
        sessions.case_id,
        pairings.candidate,
        pairings.side,
        case
            when sessions.status = 'failed' then 1
            when {{ is_judged('sessions.status') }} and rated_elsewhere.session_id is null then 2
            when sessions.status = 'excluded' then 3
        end as cause
    from sessions
    left join rated_elsewhere using (session_id)
    inner join {{ ref('arm_members') }} as arm_members using (member)
    inner join {{ ref('arm_pairings') }} as pairings using (place)
)

select
    case_id,
    candidate,
    count(*) filter (where side = 'a') as a_sessions,
    count(*) filter (where side = 'b') as b_sessions,
    coalesce((array['crashed', 'unrated', 'skipped'])[min(cause) filter (where side = 'a')], 'absent') as a_cause,
    coalesce((array['crashed', 'unrated', 'skipped'])[min(cause) filter (where side = 'b')], 'absent') as b_cause
from sides
group by case_id, candidate
