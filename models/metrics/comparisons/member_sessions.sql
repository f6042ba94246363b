with sessions as (
    {{ summed_by_member('session_measures', ignoring=['procedure'], columns=[
        'sessions', 'judged_sessions', 'failed_sessions', 'untagged_sessions', 'first_at', 'last_at',
    ]) }}
),

-- A session that failed has no procedure to be filtered by, so these counts ignore that filter.
checks as (
    select member, rated_sessions, followed_sessions from {{ ref('member_checks') }}
    where {{ param('procedure') }} is null
    union all
    select * from ({{ summed_by_member('check_measures', ['rated_sessions', 'followed_sessions'], ignoring=['procedure']) }}) as sums
    where {{ param('procedure') }} is not null
),

rated as (
    select member, {{ sums_of('check_measures', ['rated_sessions', 'followed_sessions']) }} from checks
    group by member
)

select * from sessions
left join rated using (member)
