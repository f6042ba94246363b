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
          select date '2026-03-09' as week, workspace || ': ' || b_passes as row_key, 'p' as procedure_name, * from (values
              ('halved', 160, 200, 80, 200),
              ('halved', 160, 200, 40, 200),
              ('halved', 140, 200, 20, 200),
              ('halved', 160, 200, 60, 200),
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
          select 'halved, in two cases a week: 80' as row_key, 1 as cases, * from (
              values (160, 160, 0, 0), (0, 40, 0, 0), (0, 0, 80, 80), (0, 0, 0, 120)
          ) as cases (a_passes, a_n, b_passes, b_n)
      - input: ref('tallymark', 'weekly_couples')
        format: sql
        rows: select '' as row_key, 'a' as side, 0 as sessions, 0 as couples, 0 as pass_couples, 0 as fail_couples
      - input: ref('tallymark', 'request')
        format: sql
        rows: select 'UTC' as zone
      - input: ref('tallymark', 'quality_movers')
        format: sql
        rows: |
          select * from (values
              (1, 'agent', 'risen', 40, 80, 9), (2, 'agent', 'bot', 80, 40, -9), (3, 'release', '7', null, 30, -5),
              (4, 'agent', 'third', 80, 40, -1)
          ) as movers (place, by, value, prior_pass_rate, pass_rate, contribution_points)
    expect:
      rows:
        - workspace: halved
          key: "2026-03-09"
          text: >-
            The pass rate is worse this week than last: p from 70% of 200 checks to 10% of 200;
            p from 80% of 200 checks to 20% of 200; p from 80% of 200 checks to 30% of 200; and 1 more.
            Where: agent bot (80% to 40%); release 7 (new, at 30%).

  - name: only_the_highest_share_of_the_budget_has_a_row
    model: budget_reached
    overrides:
      vars: {budget_alert_pcts: [80, 100], alert_attributes: [plan]}
    given:
      - input: ref('tallymark', 'month_budget')
        format: sql
        rows: |
          select date '2026-03-01' as month_start, now() as as_of, 0.0 as projected_usd,
              (spent_usd > 100)::int as unpriced_calls, (spent_usd > 100)::int as partly_priced_calls, * from (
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
        rows: |
          select * from (values (1, 'model', 'small', -3), (2, 'model', 'large', 20), (3, 'attr.customer', 'acme', 0.5))
              as movers (place, by, value, change_usd)
      - input: ref('tallymark', 'spend_by_purpose')
        format: sql
        rows: select 'check' as purpose, 50.0 as cost_usd, 0 as unpriced_calls, 0 as partly_priced_calls
    expect:
      rows:
        - key: 2026-03/80%/100
          text: >-
            Spend in March 2026 has reached 80% of the budget: $80.00 of $100.00. At this pace the month ends at $0.00.
            Where it rose since last month: model large ($20.00 more); one value of the attribute customer ($0.50 more).
        - key: 2026-03/100%/100
          text: >-
            Spend in March 2026 has reached 100% of the budget: ≥ $101.00 of $100.00. At this pace the month ends at ≥ $0.00.
            Calls with no price, which that leaves out: 1. Calls that are only partly priced: 1.
            Where it rose since last month: model large ($20.00 more); one value of the attribute customer ($0.50 more).
