select
    to_json(tiles) as current,
    to_json(before) as prior,
    json_build_object(
        'followed_pct', tiles.followed_pct - before.followed_pct,
        'need_attention_pct', tiles.need_attention_pct - before.need_attention_pct,
        'pass_rate', tiles.pass_rate - before.pass_rate,
        'goal_rate', tiles.goal_rate - before.goal_rate
    ) as delta_points,
    json_build_object(
        'sessions_checked', {{ percent_change('tiles.sessions_checked', 'before.sessions_checked') }},
        'followed', {{ percent_change('tiles.followed', 'before.followed') }},
        'need_attention', {{ percent_change('tiles.need_attention', 'before.need_attention') }},
        'excluded', {{ percent_change('tiles.excluded', 'before.excluded') }},
        'never_violations', {{ percent_change('tiles.never_violations', 'before.never_violations') }}
    ) as delta_pct
from {{ ref('current_tiles') }} as tiles
cross join {{ ref('prior_tiles') }} as before
