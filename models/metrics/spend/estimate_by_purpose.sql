with spend as (
    select * from {{ ref('repricing_sums') }}
),

roles as (
    select * from {{ ref('role_models') }}
),

rates as (
    select * from {{ ref('chosen_rates') }}
),

repriced as (
    select
        spend.purpose,
        spend.has_session,
        spend.is_priced,
        spend.requests as calls,
        spend.cost_usd,
        greatest(spend.requests, 1) * (not spend.is_priced)::int as unpriced_calls,
        spend.partly_priced_calls,
        roles.model,
        roles.model is null or rates.model is not null as can_estimate,
        -- Without token counts, what a call would cost on a model that is billed by the token cannot be known.
        case
            when not (spend.is_uncounted and coalesce(rates.input > 0, false)) then {{ call_cost('spend', 'rates') }}
        end as new_cost_usd,
        {{ price_gap('spend', 'rates') }} is not null as leaves_something_out
    from spend
    left join roles on spend.purpose = roles.role
    left join rates
        on
            roles.model = rates.model
            and coalesce(spend.service_tier, '') = rates.service_tier
            and {{ in_tier('rates', 'spend.least_size') }}
),

-- What cannot be repriced keeps its actual cost, so that a missing price never reads as a saving.
estimated as (
    select
        *,
        coalesce(new_cost_usd, cost_usd) as estimated_cost_usd,
        case when new_cost_usd is null then unpriced_calls end as estimated_unpriced_calls,
        case
            when new_cost_usd is null then partly_priced_calls
            when leaves_something_out then calls
        end as estimated_partly_priced_calls,
        -- A refused request has a price and no cost, on any model.
        model is not null and new_cost_usd is null and not (is_priced and cost_usd is null) as is_kept
    from repriced
)

-- The row with no purpose is the total.
select
    purpose,
    max(model) as model,
    purpose is null or bool_and(can_estimate) as can_estimate,
    {{ total('calls') }} as calls,
    {{ total('calls', 'new_cost_usd is not null') }} as repriced_calls,
    {{ total('calls', 'new_cost_usd is not null and leaves_something_out') }} as partly_repriced_calls,
    {{ total('calls', 'is_kept') }} as not_repriced_calls,
    {{ cost_sums() }},
    {{ cost_sums(named='session_', where='has_session') }},
    {{ cost_sums('estimated_') }},
    {{ cost_sums('estimated_', named='estimated_session_', where='has_session') }},
    sum(estimated_cost_usd - cost_usd) as cost_change_usd,
    coalesce(sum(estimated_cost_usd) filter (where not is_priced), 0) as newly_priced_usd
from estimated
group by rollup (purpose)
