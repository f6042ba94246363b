with metrics as (
    select * from {{ ref('quality_metrics') }}
),

parts as (
    select
        part,
        coalesce(sum(followed_checks) filter (where period = 'current'), 0) as followed,
        coalesce(sum(measurable_checks) filter (where period = 'current'), 0) as measurable,
        coalesce(sum(followed_checks) filter (where period = 'prior'), 0) as prior_followed,
        coalesce(sum(measurable_checks) filter (where period = 'prior'), 0) as prior_measurable
    from metrics
    group by part
)

select
    parts.part,
    {{ contribution_points('parts.', 'total.') }} as contribution_points
from parts
cross join parts as total
where total.part = '"total"'
