with arms as (
    select
        arm_id,
        place,
        decisions.decision,
        overall.b_passes::numeric / nullif(overall.b_n, 0) as rate,
        place = 1 or decisions.decision in ('holds', 'better') as holds,
        cost_per_session_usd,
        cost_per_session_usd is not null and unpriced_calls + partly_priced_calls = 0 as has_whole_cost
    from {{ ref('shown_versions') }}
    left join {{ ref('decisions') }} as decisions on place = decisions.candidate
    left join {{ ref('comparisons') }} as overall on place = overall.candidate and overall.kind = 'overall'
)

select
    case
        -- Sessions that do not follow the split put even a fall in doubt.
        when bool_and(decision = 'worse') and not exists (select from {{ ref('sample_ratio') }} where flagged)
            then min(arm_id) filter (where place = 1)
        else (array_agg(arm_id order by rate desc, place asc) filter (where decision = 'better'))[1]
    end as winner,
    case
        when bool_and(has_whole_cost) filter (where holds)
            then (array_agg(arm_id order by cost_per_session_usd, place) filter (where holds))[1]
    end as cheapest
from arms
