with evidence as (
    select * from {{ ref('spend_evidence') }}
),

-- Of parts with the very same calls, such as a model and its provider, one is enough.
movers as (
    select distinct on (calls, cost_usd, prior_calls, prior_cost_usd) *
    from evidence
    where
        explained_usd > 0.01 * whole_prior_cost_usd and share < 1
        -- What a part with no price cost is unknown, so it has not risen or fallen.
        and (priced_calls > 0 or calls = 0) and (prior_priced_calls > 0 or prior_calls = 0)
    order by calls, cost_usd, prior_calls, prior_cost_usd, by = 'version', by, value
),

-- The most money explained by the smallest part. Each release brings new versions, so one that is only new is named
-- only if nothing else explains the change.
ranked as (
    select
        *,
        row_number() over (order by is_only_a_new_version asc, explained_usd * (1 - share) desc, by asc, value asc) as place
    from movers
)

{% set cost = known_cost('nullif(cost_usd, 0)', 'unpriced_calls') -%}
{% set prior_cost = known_cost('nullif(prior_cost_usd, 0)', 'prior_unpriced_calls') -%}
select
    by,
    value,
    calls,
    {{ usd(cost) }} as cost_usd,
    unpriced_calls,
    partly_priced_calls,
    {{ divide('input_tokens + output_tokens', 'calls') }} as tokens_per_call,
    {{ percent('cache_read_tokens', 'input_tokens') }} as cache_hit_pct,
    prior_calls,
    {{ usd(prior_cost) }} as prior_cost_usd,
    prior_unpriced_calls,
    prior_partly_priced_calls,
    {{ divide('prior_input_tokens + prior_output_tokens', 'prior_calls') }} as prior_tokens_per_call,
    {{ percent('prior_cache_read_tokens', 'prior_input_tokens') }} as prior_cache_hit_pct,
    {{ usd(cost ~ ' - ' ~ prior_cost) }} as change_usd,
    place
from ranked
where not is_only_a_new_version or place = 1
order by place
limit {{ threshold('top_movers') }}
