with answer as (
    select
        month_start,
        {{ json_instant('as_of') }} as as_of,
        {{ usd('budget_usd') }} as budget_usd,
        {{ usd('spent_usd') }} as spent_usd,
        used_pct,
        {{ usd('remaining_usd') }} as remaining_usd,
        {{ usd('projected_usd') }} as projected_usd,
        projected_pct,
        unpriced_calls,
        partly_priced_calls,
        status
    from {{ ref('month_budget') }}
)

{{ respond('answer') }}
