with spend as (
    select
        purpose,
        has_session,
        is_uncounted,
        most_input_tokens,
        calls as requests,
        true as is_aggregate,
        calls,
        calls * is_priced::int as priced_calls,
        cost_usd,
        input_tokens,
        output_tokens,
        cache_read_tokens,
        cache_write_tokens
    from {{ ref('repricing_sums') }}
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
            else {{ token_cost('spend', 'rates') }}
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
