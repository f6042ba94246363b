with checks as (
    {{ summed('check_measures', periods=ref('trend_periods')) }}
)

select
    bucket,
    {{ total(per_session('followed_sessions', 'followed')) }} as followed,
    {{ total(per_session('partial_sessions', 'partial')) }} as partial,
    {{ total(per_session('deviated_sessions', 'deviated')) }} as deviated,
    {{ total(per_session('not_measurable_sessions', 'not_measurable')) }} as not_measurable,
    {{ total(per_session('measurable_sessions', 'measurable')) }} as measurable_sessions,
    {{ total('measurable') }} as measurable_checks,
    {{ percent('sum(followed)', 'sum(measurable)') }} as pass_rate,
    {{ mean_score('sum(score)', 'sum(scored)') }} as mean_score,
    {{ percent(
        total(per_session('followed_sessions', 'followed')), total(per_session('measurable_sessions', 'measurable'))
    ) }} as followed_pct
from {{ ref('trend_periods') }}
left join checks using (bucket)
group by bucket
