{% set left_out = 'unpriced_calls + partly_priced_calls' %}

with budget as (
    select * from {{ ref('month_budget') }}
),

marks as (
    select
        *,
        concat_ws('/', to_char(month_start, 'YYYY-MM'), mark_pct || '%', trim_scale(budget_usd)) as key
    from budget
    cross join unnest(array{{ threshold('budget_alert_pcts') }}) as marks (mark_pct)
),

-- Only the highest share, so that a milder alert never follows a graver one.
highest as (
    select distinct on (workspace collate "C") * from marks
    where
        {{ has_reached('spent_usd', 'mark_pct', 'budget_usd') }}
        or key in (select key from {{ ref('recent_alerts') }} where alert = 'budget_reached')
    order by workspace collate "C" asc, mark_pct desc
),

dearest as (
    select * from {{ ref('spend_by_purpose') }}
    where cost_usd > 0
    order by cost_usd desc, purpose asc
    limit 1
)

select
    workspace,
    key,
    concat_ws(
        ' ',
        format(
            'Spend in %s has reached %s%% of the budget: %s of %s.',
            to_char(month_start, 'FMMonth YYYY'), mark_pct, {{ dollars('spent_usd', left_out) }}, {{ dollars('budget_usd') }}
        ),
        'At this pace the month ends at ' || {{ dollars('projected_usd', left_out) }} || '.',
        'Calls with no price, which that leaves out: ' || nullif(unpriced_calls, 0) || '.',
        'Calls that are only partly priced: ' || nullif(partly_priced_calls, 0) || '.',
        coalesce(
            'Where it rose since last month: '
            || {{ movers_in_words(ref('spend_movers'), 'change_usd > 0', dollars('change_usd') ~ " || ' more'") }} || '.',
            (
                select format('The most went on the purpose %s (%s).', purpose, {{ dollars('cost_usd', left_out) }})
                from dearest
            )
        )
    ) as text,
    {{ dashboard_link('/spend', {
        'workspace': 'workspace', 'window': "'this_month'", 'end': json_instant('as_of'), 'tz': requested('zone'),
    }) }} as link
from highest
where {{ has_reached('spent_usd', 'mark_pct', 'budget_usd') }}
