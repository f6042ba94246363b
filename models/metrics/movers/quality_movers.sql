with evidence as (
    select * from {{ ref('quality_evidence') }}
),

-- Of parts with the very same checks, such as a release and its one version, one is enough.
movers as (
    select distinct on (followed, measurable, prior_followed, prior_measurable)
        *,
        by = 'version' and of_mix is not null as is_only_a_new_version
    from evidence
    where {{ is_beyond_chance('greatest(of_rate, of_mix)', 'parts') }}
    order by followed, measurable, prior_followed, prior_measurable, by = 'version', by, value
),

-- Each release brings new versions, so one that is only new is named only if nothing else explains the change.
ranked as (
    select
        *,
        row_number() over (
            order by is_only_a_new_version asc, greatest(of_rate, of_mix) desc, by asc, value asc
        ) as place
    from movers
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
from ranked
where not is_only_a_new_version or place = 1
order by place
limit {{ threshold('top_movers') }}
