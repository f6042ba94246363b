with moved as (
    select
        *,
        by = 'version' and of_mix is not null as is_only_a_new_version
    from {{ ref('quality_evidence') }}
    where {{ is_beyond_chance('greatest(of_rate, of_mix)', 'parts') }}
)

select
    by,
    value,
    measurable as measurable_checks,
    {{ percent('followed', 'measurable') }} as pass_rate,
    prior_measurable as prior_measurable_checks,
    {{ percent('prior_followed', 'prior_measurable') }} as prior_pass_rate,
    {{ contribution_points('', 'whole_') }} as contribution_points,
    place
from ({{ best_movers('moved', 'followed, measurable, prior_followed, prior_measurable', 'greatest(of_rate, of_mix)') }}) as best
order by place
