with spend as (
    select
        purpose,
        has_session,
        uncounted_calls = calls as is_uncounted,
        coalesce(max(most_input_tokens), 0) as most_input_tokens,
        sum(calls) as requests,
        true as is_aggregate,
        {{ total('calls') }} as calls,
        {{ total('priced_calls') }} as priced_calls,
        sum(cost_usd) as cost_usd,
        sum(uncounted_cost_usd) as uncounted_cost_usd,
        sum(input_tokens) as input_tokens,
        sum(output_tokens) as output_tokens,
        sum(cache_read_tokens) as cache_read_tokens,
        sum(cache_write_tokens) as cache_write_tokens
    from {{ ref('window_spend') }}
    -- Unpriced calls are kept apart, so that a price they never had is not read as a change.
    group by purpose, has_session, size_band, is_uncounted, priced_calls = 0
),

repriced as (
    select
        spend.*,
        roles.model,
        case
            when roles.model is null then spend.cost_usd
            when rates.model is null then null
            -- A call with no token counts cannot be repriced, so it keeps the cost that it reported.
            when spend.is_uncounted then spend.cost_usd
            else {{ token_cost('spend', 'rates') }} + coalesce(spend.uncounted_cost_usd, 0)
        end as estimated_usd
    from spend
    left join {{ ref('role_models') }} as roles on spend.purpose = roles.role
    left join {{ ref('role_rates') }} as rates
        on roles.model = rates.model and {{ in_tier('rates', 'spend.most_input_tokens') }}
)

select
    purpose,
    max(model) as model,
    {{ total('calls') }} as calls,
    {{ total('calls - priced_calls') }} as unpriced_calls,
    {{ total_cost() }} as actual_usd,
    {{ total_cost('estimated_usd') }} as estimated_usd,
    {{ total_cost(where='has_session') }} as actual_session_usd,
    {{ total_cost('estimated_usd', where='has_session') }} as estimated_session_usd,
    {{ total_cost('estimated_usd - cost_usd') }} as change_usd
from repriced
group by rollup (purpose)
