with metrics as (
    select * from {{ ref('quality_metrics') }}
)

select
    (select tiles from {{ ref('tile_sets') }} where period = 'current') as current,
    (select tiles from {{ ref('tile_sets') }} where period = 'prior') as prior,
    json_build_object(
        'followed_pct', this.followed_pct - before.followed_pct,
        'need_attention_pct', this.need_attention_pct - before.need_attention_pct,
        'pass_rate', this.pass_rate - before.pass_rate,
        'goal_rate', this.goal_rate - before.goal_rate
    ) as delta_points,
    json_build_object(
        'sessions_checked', {{ percent_change('this.sessions_checked', 'before.sessions_checked') }},
        'followed', {{ percent_change('this.followed', 'before.followed') }},
        'need_attention', {{ percent_change('this.need_attention', 'before.need_attention') }},
        'excluded', {{ percent_change('this.excluded', 'before.excluded') }},
        'never_violations', {{ percent_change('this.never_violations', 'before.never_violations') }}
    ) as delta_pct
from metrics as this
cross join metrics as before
where this.period = 'current' and before.period = 'prior'
