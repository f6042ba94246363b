select
    '' as row_key,
    case period when 'prior' then 'a' else 'b' end as side,
    measurable_sessions as sessions,
    check_couples as couples,
    followed_couples as pass_couples,
    unfollowed_couples as fail_couples
from {{ ref('window_checks') }}
