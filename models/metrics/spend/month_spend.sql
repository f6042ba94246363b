with sums as (
    select {{ spend_sums() }}
    from ({{ summed('call_measures', columns=spend_measures()) }}) as calls
),

month as (
    select
        first_at,
        {{ local_date('first_at', 'zone') }} as month_start,
        {{ day_start(local_date('first_at', 'zone') ~ " + interval '1 month'", 'zone') }} as end_at,
        least(last_at + interval '1 microsecond', coalesce({{ param('now') }}, now())) as as_of
    from {{ ref('request') }}
)

select
    {{ param('workspace') }} as workspace,
    month.month_start,
    month.as_of,
    extract(epoch from month.as_of - month.first_at) / 86400 as days_gone,
    extract(epoch from month.end_at - month.first_at) / 86400 as days_in_month,
    settings.monthly_budget_usd as budget_usd,
    {{ known_cost('sums.cost_usd', 'sums.unpriced_calls') }} as spent_usd,
    sums.unpriced_calls,
    sums.partly_priced_calls
from month
cross join sums
left join {{ in_workspace('stg_settings') }} as settings on true
