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
        roles.model,
        roles.model is null or rates.model is not null as can_estimate,
        -- Without token counts, what a call would cost on a model that is billed by the token cannot be known.
        case
            when not (spend.is_uncounted and coalesce(rates.input > 0, false)) then {{ call_cost('spend', 'rates') }}
        end as new_cost_usd,
        {{ leaves_something_out('spend', 'rates') }} as leaves_something_out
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
        coalesce(new_cost_usd, cost_usd) as estimated_usd
    from repriced
),

totals as (
    select
        purpose,
        max(model) as model,
        purpose is null or bool_and(can_estimate) as can_estimate,
        {{ total('calls') }} as calls,
        {{ total('calls', 'not is_priced') }} as unpriced_calls,
        {{ total('calls', 'new_cost_usd is not null and leaves_something_out') }} as partly_repriced_calls,
        {{ total_cost() }} as actual_usd,
        {{ total_cost(where='has_session') }} as actual_session_usd,
        {{ total_cost('estimated_usd') }} as estimated_usd,
        {{ total_cost('estimated_usd', where='has_session') }} as estimated_session_usd,
        {{ total_cost('estimated_usd - cost_usd') }} as change_usd,
        coalesce(sum(estimated_usd) filter (where not is_priced), 0) as newly_priced_usd
    from estimated
    group by rollup (purpose)
)

-- The row with no purpose is the total. A purpose's own row says nothing of a model that has no price.
select
    purpose,
    model,
    calls,
    unpriced_calls,
    partly_repriced_calls,
    actual_usd,
    actual_session_usd,
    case when can_estimate then estimated_usd end as estimated_usd,
    case when can_estimate then estimated_session_usd end as estimated_session_usd,
    case when can_estimate then change_usd end as change_usd,
    newly_priced_usd
from totals
