version: 2

# An alert returns `workspace`, `key`, `text` and, if it likes, `link`: a row for each thing to tell. The service runs
# it for one workspace at a time, with `meta.window` as the request's window, and posts each key once.
models:
  - name: never_rule_violated
    description: A row per never rule and day with a violation in the last 24 hours.
    config: {meta: {window: 24h}}
  - name: pass_rate_fell
    description: >-
      One row if a pass rate in this week so far is worse than last week's. The decision is the sequential one, so it
      can be looked at all week.
    config: {meta: {window: this_week}}
  - name: budget_reached
    description: The highest share of the budget, among the var `budget_alert_pcts`, that this month's spend has reached.
    config: {meta: {window: this_month}}

unit_tests:
  - name: a_never_rule_has_one_row_a_day
    model: never_rule_violated
    given:
      - input: ref('tallymark', 'daily_violations')
        format: sql
        rows: |
          select 'w' as workspace, 'p' as procedure_id, 'Refund' as procedure_name, 'Never guess' as rule_text, *
          from (values
              ('a&b', date '2026-03-02', '7', 'bot', 1, true),
              ('a&b', date '2026-03-02', '8', 'bot', 2, false),
              ('a&b', date '2026-03-03', null, null, 1, true),
              ('told already', date '2026-03-03', null, null, 1, false)
          ) as days (lineage_id, day, release, agent, violations, has_news)
      - input: ref('tallymark', 'request')
        format: sql
        rows: select 'UTC' as zone
    expect:
      rows:
        - key: '["p", "a&b", "2026-03-02"]'
          link: /rule?workspace=w&in=p&id=a%26b&start=2026-03-02&end=2026-03-02&tz=UTC
        - key: '["p", "a&b", "2026-03-03"]'
          link: /rule?workspace=w&in=p&id=a%26b&start=2026-03-03&end=2026-03-03&tz=UTC

  - name: only_a_fall_beyond_chance_is_told
    model: pass_rate_fell
    overrides:
      vars: {alert_error_budget: 0.01, flag_points: 5}
    given:
      - input: ref('tallymark', 'weekly_pass_rates')
        format: sql
        rows: |
          select date '2026-03-09' as week, workspace as row_key, 'p' as procedure_name, * from (values
              ('halved', 160, 200, 80, 200),
              ('unchanged', 160, 200, 160, 200),
              ('risen', 80, 200, 160, 200),
              ('a fall that one look would take for real, at z = 2.6', 160, 200, 137, 200),
              ('sure but small', 80000, 100000, 78000, 100000),
              ('halved, in two cases a week', 160, 200, 80, 200),
              ('no last week', 0, 0, 0, 200)
          ) as rates (workspace, a_passes, a_n, b_passes, b_n)
      - input: ref('tallymark', 'weekly_cases')
        format: sql
        rows: |
          select 'halved, in two cases a week' as row_key, 1 as cases, * from (
              values (160, 160, 0, 0), (0, 40, 0, 0), (0, 0, 80, 80), (0, 0, 0, 120)
          ) as cases (a_passes, a_n, b_passes, b_n)
      - input: ref('tallymark', 'weekly_couples')
        format: sql
        rows: select '' as row_key, 'a' as side, 0 as couples, 0 as pass_couples, 0 as fail_couples
      - input: ref('tallymark', 'request')
        format: sql
        rows: select 'UTC' as zone
      - input: ref('tallymark', 'quality_movers')
        format: sql
        rows: |
          select 1 as place, 'agent' as by, 'bot' as value, 80 as prior_pass_rate, 40 as pass_rate, -9 as contribution_points
    expect:
      rows:
        - {workspace: halved, key: "2026-03-09"}

  - name: only_the_highest_share_of_the_budget_has_a_row
    model: budget_reached
    overrides:
      vars: {budget_alert_pcts: [80, 100]}
    given:
      - input: ref('tallymark', 'month_budget')
        format: sql
        rows: |
          select date '2026-03-01' as month_start, now() as as_of, 0.0 as projected_usd,
              0 as unpriced_calls, 0 as partly_priced_calls, * from (
              values ('under', 79.99, 100.00), ('at', 80, 100), ('over', 101, 100), ('no budget', 101, null),
                  ('fell back', 45, 50)
          ) as months (workspace, spent_usd, budget_usd)
      - input: ref('tallymark', 'request')
        format: sql
        rows: select 'UTC' as zone
      - input: ref('tallymark', 'recent_alerts')
        format: sql
        rows: select 'budget_reached' as alert, '2026-03/100%/50' as key
      - input: ref('tallymark', 'spend_movers')
        format: sql
        rows: select 1 as place, 'model' as by, 'large' as value, 20.0 as change_usd
      - input: ref('tallymark', 'spend_by_purpose')
        format: sql
        rows: select 'check' as purpose, 50.0 as cost_usd, 0 as unpriced_calls, 0 as partly_priced_calls
    expect:
      rows:
        - {workspace: at, key: 2026-03/80%/100}
        - {workspace: over, key: 2026-03/100%/100}
