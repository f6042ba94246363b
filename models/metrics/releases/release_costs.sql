with sessions as (
    select
        member as release,
        {{ total(per_session('rated_sessions', 'checks')) }} as sessions,
        {{ total(per_session('followed_sessions', 'followed')) }} as followed
    from {{ ref('member_checks') }}
    group by member
),

costs as (
    select release, {{ rated_costs() }}
    from ({{ summed('session_cost_measures', by=['release'], where=is_in_an_arm('release')) }}) as sums
)

select
    place,
    coalesce(sessions, 0) as sessions,
    {% call json_row() %} select {{ session_cost_columns('rated_', 'sessions', 'followed') }} {% endcall %} as cost
from {{ ref('compared_releases') }}
left join sessions using (release)
left join costs using (release)
