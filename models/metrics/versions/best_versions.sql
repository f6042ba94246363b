with selected as (
    select * from {{ ref('selected_versions') }}
),

decisions as (
    select * from {{ ref('decisions') }}
),

overall as (
    select * from {{ ref('comparisons') }}
    where kind = 'overall'
),

best as (
    select candidate as place
    from decisions
    inner join overall using (candidate)
    where decisions.decision = 'better'
    order by overall.b_passes::numeric / overall.b_n desc, candidate asc
    limit 1
),

-- Sessions that do not follow the split put even a fall in doubt.
winner as (
    select place from best
    union all
    select 1 as place from decisions
    having
        bool_and(decision = 'worse') and not exists (
            select from {{ ref('sample_ratio') }}
            where flagged
        )
),

holding as (
    select
        arm_id,
        selected.place,
        costs.cost_per_session_usd,
        costs.cost_per_session_usd is not null and costs.unpriced_calls + costs.partly_priced_calls = 0 as is_known
    from selected
    inner join {{ ref('version_costs') }} as costs using (arm_id)
    left join decisions on selected.place = decisions.candidate
    where selected.place = 1 or decisions.decision in ('holds', 'better')
)

select
    (select arm_id from selected inner join winner using (place)) as winner,
    case when bool_and(is_known) then (array_agg(arm_id order by cost_per_session_usd, place))[1] end as cheapest
from holding
