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
    {%- for period, known in [('', cost), ('prior_', prior_cost)] %}
        {{ period }}calls,
        {{ usd(known) }} as {{ period }}cost_usd,
        {{ period }}unpriced_calls,
        {{ period }}partly_priced_calls,
        {{ divide(period ~ 'input_tokens + ' ~ period ~ 'output_tokens', period ~ 'calls') }} as {{ period }}tokens_per_call,
        {{ percent(period ~ 'cache_read_tokens', period ~ 'input_tokens') }} as {{ period }}cache_hit_pct,
    {%- endfor %}
    {{ usd(cost ~ ' - ' ~ prior_cost) }} as change_usd,
    place
from ranked
where not is_only_a_new_version or place = 1
order by place
limit {{ threshold('top_movers') }}
