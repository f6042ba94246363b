{% set columns = spend_measures() + ['priced_calls', 'squared_cost', 'cache_read_tokens'] %}

with parts as (
    select * from ({{ by_every_dimension('call_measures', columns, keys=['purpose', 'model', 'provider']) }}) as parts
    where whole_cost_usd > 0 and whole_prior_cost_usd > 0
),

-- A session's calls may all be dear together, so this many of them count as one.
sessions as (
    select greatest(count(*)::float8 / nullif(count(distinct session_id) + count(*) - count(session_id), 0), 1) as calls_a_session
    from {{ ref('sampled_calls') }}
),

prices as (
    select
        {%- for whose in ['', 'prior_', 'rest_', 'rest_prior_'] %}
            {{ whose }}cost_usd / nullif({{ whose }}priced_calls, 0) as {{ whose }}price,
        {%- endfor %}
        *
    from parts
),

changes as materialized (
    select
        *,
        (whole_cost_usd - whole_prior_cost_usd)::float8 as whole_change,
        ((cost_usd + prior_cost_usd) / (whole_cost_usd + whole_prior_cost_usd))::float8 as share,
        {{ growth('price', 'prior_price') }} as own_price_growth,
        {{ growth('rest_price', 'rest_prior_price') }} as rest_price_growth,
        {{ growth('rest_cost_usd', 'rest_prior_cost_usd') }} as rest_growth,
        {{ growth('rest_priced_calls', 'rest_prior_priced_calls') }} as rest_call_growth,
        {{ growth('whole_priced_calls', 'whole_prior_priced_calls') }} as whole_call_growth,
        {{ growth('whole_cost_usd', 'whole_prior_cost_usd') }} as whole_growth,
        (cost_usd - prior_cost_usd * whole_cost_usd / whole_prior_cost_usd)::float8 as excess,
        -- What the calls that came over to this part cost more than they would have elsewhere.
        (
            (priced_calls - prior_priced_calls * whole_priced_calls / whole_prior_priced_calls)
            * (price - coalesce(rest_price, rest_prior_price))
        )::float8 as shifted_usd
    from prices
    cross join sessions
),

z_scores as (
    select
        *,
        (own_price_growth - rest_price_growth) ^ 2 / calls_a_session / greatest(
            1e-9,
            {{ mean_variance('') }} + {{ mean_variance('prior_') }}
            + {{ mean_variance('rest_') }} + {{ mean_variance('rest_prior_') }}
        ) as price_z_squared,
        excess ^ 2 / calls_a_session / greatest(
            1e-30,
            (1 - share) ^ 2 * (squared_cost + prior_squared_cost * exp(2 * whole_growth))
            + share ^ 2 * (rest_squared_cost + rest_prior_squared_cost * exp(2 * whole_growth))
        ) as share_z_squared
    from changes
),

evidence as (
    select
        *,
        -- Its cost a call changed, and by no less than the rest's did.
        abs(own_price_growth) >= abs(rest_price_growth)
        and abs(own_price_growth - rest_price_growth) > ln({{ threshold('mover_growth') }})
        and {{ is_beyond_chance('price_z_squared', 'parts') }} as is_dearer_or_cheaper,
        -- Or the whole changed, and this part's share of it changed the same way.
        sign(excess) = sign(whole_change)
        and whole_change ^ 2 > {{ threshold('z') }} ^ 2 * calls_a_session * (whole_squared_cost + whole_prior_squared_cost)
        and {{ is_beyond_chance('share_z_squared', 'parts') }} as has_shifted
    from z_scores
)

select
    *,
    greatest(
        case
            when is_dearer_or_cheaper
                then
                    least(
                        abs(cost_usd * (1 - exp(rest_price_growth - own_price_growth))),
                        sign(own_price_growth) * (cost_usd - prior_cost_usd)
                    )
        end,
        -- Its calls made the whole's change. Those of a release that only took another's place did not.
        case
            when has_shifted and abs(rest_call_growth) < abs(whole_call_growth) - ln({{ threshold('mover_growth') }}) / 2
                then least(abs(cost_usd - prior_cost_usd * exp(rest_growth)), abs(whole_change))
        end,
        -- Or it was free, or has become so, and its cost a call has no growth.
        case when has_shifted and least(price, prior_price) = 0 then least(abs(cost_usd - prior_cost_usd), abs(whole_change)) end,
        -- Or calls came over to it, and cost more or less there.
        case when has_shifted and shifted_usd / nullif(whole_change, 0) > 0.5 then least(abs(shifted_usd), abs(whole_change)) end
    ) as explained_usd,
    by = 'version' and is_dearer_or_cheaper is not true as is_only_a_new_version
from evidence
