version: 2

models:
  - name: recent_alerts
    description: The alerts raised since shortly before the window, each with the time zone that was then in force.
  - name: violation_periods
    description: >-
      The whole days that a window of 24 hours touches, as periods named by their first instant. They are cut where the
      window starts, and at midnight in each zone of a recent alert.
  - name: daily_violations
    description: >-
      A row per never rule, day, release and agent with a violation on those days. It has news if one is in the window
      and has not been told under another key.
  - name: weekly_pass_rates
    description: >-
      A row per procedure, and one with an empty `row_key` for all checks, with the counts of the prior window as A
      and of the window as B.
  - name: weekly_cases
    description: The cases among those checks, as `decided` takes them, so that repeated trials raise no false alarm.
  - name: weekly_couples
    description: How alike the checks of one session are in each window, as `decided` takes it.
