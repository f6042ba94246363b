version: 2

models:
  - name: daily_violations
    description: A row per never rule, day, release and agent with a violation in the window.
  - name: weekly_pass_rates
    description: >-
      A row per procedure, and one with no procedure for all checks, with the counts of the prior window as A and of
      the window as B.
  - name: raised_alerts
    description: A row per alert that was raised, with how its delivery stands.
