with rates as (
    select
        *,
        workspace as family,
        'rate' as kind
    from {{ ref('weekly_pass_rates') }}
),

decisions as (
    {{ decided(
        'rates',
        cases=ref('weekly_cases'),
        sessions=ref('weekly_couples'),
        sequential='true',
        error_budget=threshold('alert_error_budget'),
    ) }}
),

falls as (
    select
        workspace,
        week,
        format(
            '%s from %s%% of %s checks to %s%% of %s',
            coalesce(procedure_name, 'all procedures'),
            {{ percent('a_passes', 'a_n') }}, a_n, {{ percent('b_passes', 'b_n') }}, b_n
        ) as fall,
        row_number() over (order by change_points asc, row_key asc) as place
    from decisions
    where decision = 'worse'
)

select
    workspace,
    week::text as key,
    concat_ws(
        ' ',
        'The pass rate is worse this week than last: '
        || string_agg(fall, '; ' order by place) filter (where place <= 3)
        || case when count(*) > 3 then '; and ' || count(*) - 3 || ' more.' else '.' end,
        'Where: ' || {{ movers_in_words(
            ref('quality_movers'), 'contribution_points < 0', "coalesce(prior_pass_rate || '% to ', 'new, at ') || pass_rate || '%'"
        ) }} || '.'
    ) as text,
    {{ dashboard_link('/', {'workspace': 'workspace', 'start': 'week', 'end': 'week + 6', 'tz': requested('zone')}) }} as link
from falls
group by workspace, week
