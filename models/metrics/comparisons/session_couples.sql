select
    {{ compared_row_key('candidate') }} as row_key,
    side,
    measurable_sessions as sessions,
    check_couples as couples,
    followed_couples as pass_couples,
    unfollowed_couples as fail_couples
from {{ ref('member_checks') }}
inner join {{ ref('arm_pairings') }} using (member)
-- On one procedure, a session has one check.
where {{ param('procedure') }} is null
