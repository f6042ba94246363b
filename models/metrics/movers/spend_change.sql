with whole as (
    select
        {{ total('calls') }} as calls,
        {{ total('prior_calls') }} as prior_calls,
        {{ total('input_tokens + output_tokens') }} as tokens,
        {{ total('prior_input_tokens + prior_output_tokens') }} as prior_tokens,
        {{ total_cost('nullif(sign(priced_calls), 0) * cost_usd') }} as cost_usd,
        {{ total_cost('nullif(sign(prior_priced_calls), 0) * prior_cost_usd', 'prior_calls') }} as prior_cost_usd,
        {{ total('calls - priced_calls') }} as unpriced_calls,
        {{ total('prior_calls - prior_priced_calls') }} as prior_unpriced_calls
    from {{ ref('spend_parts') }}
    where by is null
),

-- The calls change first, at the prior cost a call; then their tokens, at the prior cost a token.
steps as (
    select
        {{ usd('cost_usd') }} as cost_usd,
        {{ usd('prior_cost_usd') }} as prior_cost_usd,
        unpriced_calls,
        prior_unpriced_calls,
        {{ usd('cost_usd - prior_cost_usd') }} as change_usd,
        {{ usd('prior_cost_usd * (calls - prior_calls)', over='prior_calls') }} as for_calls,
        {{ usd(
            'prior_cost_usd * (tokens::numeric * prior_calls - prior_tokens::numeric * calls)',
            over='prior_tokens::numeric * prior_calls',
        ) }} as for_tokens
    from whole
),

parts as (
    select
        cost_usd,
        prior_cost_usd,
        unpriced_calls,
        prior_unpriced_calls,
        change_usd,
        case when change_usd is not null then coalesce(for_calls, change_usd) end as volume_usd,
        case when change_usd is not null then coalesce(for_tokens, 0) end as size_usd
    from steps
)

select
    *,
    trim_scale(change_usd - volume_usd - size_usd) as rate_usd
from parts
