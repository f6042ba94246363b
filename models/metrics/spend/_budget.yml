version: 2

models:
  - name: month_spend
    description: One row, for a request with the window this_month, with the spend so far and the budget.
  - name: month_budget
    description: The same row with the month's spend projected in a straight line, and its status.

unit_tests:
  - name: a_month_is_projected_and_judged_against_its_budget
    model: month_budget
    overrides:
      vars: {budget_alert_pcts: [80, 100]}
    given:
      - input: ref('tallymark', 'month_spend')
        format: sql
        rows: |
          select *, 30.0 as days_in_month from (values
              ('on course', 100.0, 20.0, 10.0),
              ('too fast', 100, 40, 10),
              ('just under the mark', 100, 79.9, 30),
              ('at the mark', 100, 80, 30),
              ('all gone', 100, 100, 15),
              ('first hours', 100, 10, 0.5),
              ('no budget', null, 20, 10),
              ('nothing priced', 100, null, 10),
              ('a budget of nothing', 0, 0, 10)
          ) as months (workspace, budget_usd, spent_usd, days_gone)
    expect:
      format: csv
      rows: |
        workspace,used_pct,projected_pct,status
        on course,20,60,within
        too fast,40,120,at_risk
        just under the mark,80,80,within
        at the mark,80,80,near
        all gone,100,200,over
        first hours,10,,within
        no budget,,,
        nothing priced,,,
        a budget of nothing,,,within
