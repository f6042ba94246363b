version: 2

models:
  - name: daily_violations
    description: A row per never rule, day, release and agent with a violation in the window.
  - name: weekly_pass_rates
    description: >-
      A row per procedure, and one with an empty `row_key` for all checks, with the counts of the prior window as A
      and of the window as B.
  - name: weekly_cases
    description: The cases among those checks, as `decided` takes them, so that repeated trials raise no false alarm.
  - name: weekly_couples
    description: How alike the checks of one session are in each window, as `decided` takes it.
  - name: raised_alerts
    description: A row per alert that was raised, with how its delivery stands.
