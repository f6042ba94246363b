with spend as (
    select * from {{ ref('month_spend') }}
),

projected as (
    select
        *,
        -- A few hours say little about a month.
        case when days_gone >= 1 then spent_usd * days_in_month / days_gone end as projected_usd,
        (select min(pct) from unnest(array{{ threshold('budget_alert_pcts') }}) as marks (pct)) as near_pct
    from spend
)

select
    *,
    budget_usd - spent_usd as remaining_usd,
    {{ percent('spent_usd', 'budget_usd') }} as used_pct,
    {{ percent('projected_usd', 'budget_usd') }} as projected_pct,
    case
        when budget_usd is null or spent_usd is null then null
        when {{ has_reached('spent_usd', 100, 'budget_usd') }} then 'over'
        when {{ has_reached('spent_usd', 'near_pct', 'budget_usd') }} then 'near'
        when projected_usd > budget_usd then 'at_risk'
        else 'within'
    end as status
from projected
