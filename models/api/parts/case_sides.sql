select
    case_id,
    place,
    json_build_object('n', n, 'passes', passes, 'sessions', json_agg(
        json_build_object('session_id', session_id, 'started_at', {{ json_instant('started_at') }}, 'outcome', outcome)
        order by recency
    )) as side
from {{ ref('case_page_sessions') }}
where recency <= {{ threshold('top_case_sessions') }}
group by case_id, place, n, passes
