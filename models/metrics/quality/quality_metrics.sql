with sums as (
    select * from {{ ref('quality_sums') }}
),

-- Where only one procedure's checks are counted, a session is its one check of it.
outcomes as (
    select
        sums.*,
        case when is_one_procedure then checks else rated_sessions end as rated,
        case when is_one_procedure then measurable else measurable_sessions end as with_outcome,
        case when is_one_procedure then followed else followed_sessions end as followed_through,
        case when is_one_procedure then deviated else deviated_sessions end as need_attention,
        {{ rated_costs('is_one_procedure') }},
        case_couples + case when is_one_procedure then 0 else check_couples end as all_couples,
        pass_couples + case when is_one_procedure then 0 else followed_couples end as all_pass_couples,
        fail_couples + case when is_one_procedure then 0 else unfollowed_couples end as all_fail_couples
    from sums
    left join {{ ref('case_couples') }} using (period, part)
),

-- Repeated trials of a case count for as many independent checks as their likeness allows, as in a comparison.
weighted as materialized (
    select
        *,
        {{ design_effect(
            'all_couples', 'measurable', 'all_couples', 'all_pass_couples', 'all_fail_couples', 'followed', 'measurable'
        ) }} as effect
    from outcomes
)

select
    period,
    part,
    place,
    rated as sessions_checked,
    followed_through as followed,
    need_attention,
    case when is_one_procedure then partial else partial_sessions end as partial,
    case when is_one_procedure then not_measurable else not_measurable_sessions end as not_measurable,
    with_outcome as measurable_sessions,
    {{ percent('followed_through', 'with_outcome') }} as followed_pct,
    {{ percent('need_attention', 'with_outcome') }} as need_attention_pct,
    case when is_one_procedure then excluded else excluded_sessions end as excluded,
    case when is_one_procedure then in_progress else in_progress_sessions end as in_progress,
    case when is_one_procedure then failed else failed_sessions end as failed,
    case when is_one_procedure then unrated else judged_sessions - rated_sessions end as unrated,
    checks,
    measurable as measurable_checks,
    followed as followed_checks,
    {{ percent('followed', 'measurable') }} as pass_rate,
    {{ wilson_interval('(followed / effect)', '(measurable / effect)') }} as "interval",
    {{ is_thin('measurable') }} as thin,
    {{ mean_score('score', 'scored') }} as mean_score,
    goal_n,
    {{ percent('goals_reached', 'goal_n') }} as goal_rate,
    never_violations,
    suppressed,
    case when is_one_procedure then multi_problem else multi_problem_sessions end as multi_problem_sessions,
    {{ session_cost_columns('rated_', 'rated', 'followed_through') }}
    {{ added_metrics('started_at') }}
from weighted
