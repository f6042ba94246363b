with tiles as (
    select * from {{ ref('quality_metrics') }}
)

select
    this.followed_pct - before.followed_pct as followed_points,
    this.need_attention_pct - before.need_attention_pct as need_attention_points,
    this.pass_rate - before.pass_rate as pass_rate_points,
    this.goal_rate - before.goal_rate as goal_rate_points,
    {{ percent_change('this.sessions_checked', 'before.sessions_checked') }} as sessions_checked_pct,
    {{ percent_change('this.followed', 'before.followed') }} as followed_pct,
    {{ percent_change('this.need_attention', 'before.need_attention') }} as need_attention_pct,
    {{ percent_change('this.excluded', 'before.excluded') }} as excluded_pct,
    {{ percent_change('this.never_violations', 'before.never_violations') }} as never_violations_pct
from tiles as this
cross join tiles as before
where this.period = 'current' and before.period = 'prior'
