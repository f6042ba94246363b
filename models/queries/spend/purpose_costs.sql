select
    purpose,
    {{ total('calls') }} as calls,
    {{ total('priced_calls') }} as priced_calls,
    sum(cost_usd) as cost_usd,
    {{ divide('sum(input_tokens)', 'sum(input_calls)') }} as avg_tokens_in,
    {{ divide('sum(output_tokens)', 'sum(output_calls)') }} as avg_tokens_out,
    {{ total('scored_calls') }} as scored_calls,
    sum(quality_score) as quality_score,
    {{ total('scored_priced_calls') }} as scored_priced_calls,
    sum(scored_cost_usd) as scored_cost_usd
from {{ ref('window_spend') }}
where not is_shadow
group by purpose
