select
    {{ compared_row_key('pairings.candidate', "''", "''") }} as row_key,
    pairings.side,
    checks.check_couples as couples,
    checks.followed_couples as pass_couples,
    checks.unfollowed_couples as fail_couples
from {{ ref('arm_checks') }} as checks
inner join {{ ref('arm_pairings') }} as pairings using (place)
-- On one procedure, a session has one check.
where {{ param('procedure') }} is null
