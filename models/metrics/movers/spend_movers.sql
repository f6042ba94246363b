with moved as (
    select * from {{ ref('spend_evidence') }}
    where
        explained_usd > 0.01 * whole_prior_cost_usd and share < 1
        -- What a part with no price cost is unknown, so it has not risen or fallen.
        and (priced_calls > 0 or calls = 0) and (prior_priced_calls > 0 or prior_calls = 0)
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
-- The best is the most money explained by the smallest part.
from ({{ best_movers('moved', 'calls, cost_usd, prior_calls, prior_cost_usd', 'explained_usd * (1 - share)') }}) as best
order by place
