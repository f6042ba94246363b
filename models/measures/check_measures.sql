with checks as (
    select * from {{ ref('int_session_checks') }}
)

select
    {{ session_dimensions() }},
    procedure_id,

    1 as sent_checks,
    is_rated::int as checks,
    (is_rated and {{ is_measurable('result') }})::int as measurable,
    (is_rated and result = 'followed')::int as followed,
    (is_rated and checked_result = 'followed')::int as checker_passes,
    (is_rated and result = 'partial')::int as partial,
    (is_rated and result = 'deviated')::int as deviated,
    (is_rated and result = 'not_measurable')::int as not_measurable,
    (is_rated and {{ is_measurable('result') }} and goal_reached is not null)::int as goal_n,
    (is_rated and {{ is_measurable('result') }} and goal_reached is true)::int as goals_reached,
    (is_rated and score is not null)::int as scored,
    case when is_rated then score end as score,
    is_rated::int * violations::int as never_violations,
    is_rated::int * suppressed::int as suppressed,
    (is_rated and findings > 1)::int as multi_problem,
    is_excluded::int as excluded,
    is_in_progress::int as in_progress,
    is_failed::int as failed,
    is_unrated::int as unrated,

    -- A session is counted at its worst check, so that these add up too.
    is_worst::int as rated_sessions,
    (is_worst and {{ is_measurable('result') }})::int as measurable_sessions,
    (is_worst and result = 'followed')::int as followed_sessions,
    (is_worst and result = 'partial')::int as partial_sessions,
    (is_worst and result = 'deviated')::int as deviated_sessions,
    (is_worst and result = 'not_measurable')::int as not_measurable_sessions,
    (is_worst and session_findings > 1)::int as multi_problem_sessions,

    -- A session with no case id is its own case. These show how alike its checks are.
    (is_worst and case_id is null)::int * {{ couples('session_measurable') }} as check_couples,
    (is_worst and case_id is null)::int * {{ couples('session_followed') }} as followed_couples,
    (is_worst and case_id is null)::int * {{ couples('session_measurable - session_followed') }} as unfollowed_couples
from checks
