with parts as (
    select * from ({{ by_every_dimension('check_measures', ['followed', 'measurable', 'rated_sessions'], keys=['procedure_id']) }}) as parts
    where whole_measurable > 0 and whole_prior_measurable > 0
),

rates as (
    select
        *,
        followed::float8 / nullif(measurable, 0) - prior_followed::float8 / nullif(prior_measurable, 0) as own_change,
        rest_followed::float8 / nullif(rest_measurable, 0) - rest_prior_followed::float8 / nullif(rest_prior_measurable, 0) as rest_change,
        whole_followed::float8 / whole_measurable - whole_prior_followed::float8 / whole_prior_measurable as whole_change,
        {{ pull('followed', 'measurable', 'whole_followed', 'whole_measurable') }}
        - {{ pull('prior_followed', 'prior_measurable', 'whole_prior_followed', 'whole_prior_measurable') }} as pull_change,
        -- One session's checks may all go the same way, so they count as one.
        case
            when by = 'procedure' or {{ param('procedure') }} is not null then 1
            else greatest(whole_measurable::float8 / nullif(whole_rated_sessions, 0), 1)
        end as checks_a_session
    from parts
)

select
    *,
    -- Its rate changed, and by no less than the rest's did.
    case
        when abs(own_change) >= abs(rest_change)
            then
                (own_change - rest_change) ^ 2 / checks_a_session / (
                    {{ rate_variance('followed', 'measurable') }} + {{ rate_variance('prior_followed', 'prior_measurable') }}
                    + {{ rate_variance('rest_followed', 'rest_measurable') }}
                    + {{ rate_variance('rest_prior_followed', 'rest_prior_measurable') }}
                )
    end as of_rate,
    -- Or the whole changed, and this part, being new or larger now, pulls it that way.
    case
        when
            sign(pull_change) = sign(whole_change)
            and measurable * whole_prior_measurable > prior_measurable * whole_measurable * {{ threshold('mover_growth') }}
            and whole_change ^ 2 > {{ threshold('z') }} ^ 2 * checks_a_session * (
                {{ rate_variance('whole_followed', 'whole_measurable') }}
                + {{ rate_variance('whole_prior_followed', 'whole_prior_measurable') }}
            )
            then
                pull_change ^ 2 / checks_a_session / nullif(
                    {{ pull_variance('followed', 'measurable', 'whole_followed', 'whole_measurable') }}
                    + {{ pull_variance('prior_followed', 'prior_measurable', 'whole_prior_followed', 'whole_prior_measurable') }}, 0
                )
    end as of_mix
from rates
