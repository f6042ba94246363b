with purposes as (
    select
        *,
        scored_calls - scored_unpriced_calls as scored_priced_calls,
        sum(cost_usd) over () as all_cost_usd,
        sum(priced_calls) over () as all_priced_calls
    from {{ ref('purpose_costs') }}
)

select
    purpose as task_type,
    {{ cost_columns({'avg_cost': 'scored_priced_calls'}, sums='scored_') }},
    trim_scale({{ divide('quality_score', 'scored_calls', 3) }}) as avg_quality_score,
    scored_calls as call_count,
    row_number() over (order by {{ divide('scored_cost_usd', 'scored_priced_calls', 40) }} desc, purpose asc) as place
from purposes
-- Both averages are compared by cross-multiplying, so neither is rounded.
where
    scored_cost_usd * all_priced_calls > all_cost_usd * scored_priced_calls
    and quality_score < {{ threshold('low_quality') }} * scored_calls
