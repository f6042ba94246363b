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
    description: A row per share of the budget, among the var `budget_alert_pcts`, that this month's spend has reached.
    config: {meta: {window: this_month}}

unit_tests:
  - name: a_never_rule_has_one_row_a_day
    model: never_rule_violated
    given:
      - input: ref('daily_violations')
        format: sql
        rows: |
          select 'w' as workspace, 'p' as procedure_id, 'Refund' as procedure_name, 'Never guess' as rule_text, *
          from (values
              ('a&b', date '2026-03-02', '7', 'bot', 1),
              ('a&b', date '2026-03-02', '8', 'bot', 2),
              ('a&b', date '2026-03-03', null, null, 1)
          ) as days (lineage_id, day, release, agent, violations)
    expect:
      rows:
        - key: '["p", "a&b", "2026-03-02"]'
          link: /rule?workspace=w&in=p&id=a%26b&start=2026-03-02&end=2026-03-02
        - key: '["p", "a&b", "2026-03-03"]'
          link: /rule?workspace=w&in=p&id=a%26b&start=2026-03-03&end=2026-03-03
