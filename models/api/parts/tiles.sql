select
    (select tiles from {{ ref('tile_sets') }} where period = 'current') as current,
    (select tiles from {{ ref('tile_sets') }} where period = 'prior') as prior,
    json_build_object(
        'followed_pct', followed_points,
        'need_attention_pct', need_attention_points,
        'pass_rate', pass_rate_points,
        'goal_rate', goal_rate_points
    ) as delta_points,
    json_build_object(
        'sessions_checked', sessions_checked_pct,
        'followed', followed_pct,
        'need_attention', need_attention_pct,
        'excluded', excluded_pct,
        'never_violations', never_violations_pct
    ) as delta_pct
from {{ ref('tile_changes') }}
