version: 2

models:
  - name: window_days
    description: A row per day with data in the window or the prior one, with the part of it that the period covers.
  - name: window_sessions
    description: The rows of daily_sessions in scope, stored or live, to be added up.
  - name: prior_sessions
    description: The rows of daily_sessions in the prior window, under the same filters.
  - name: window_checks
    description: The rows of daily_checks in scope, stored or live, to be added up.
  - name: prior_checks
    description: The rows of daily_checks in the prior window, under the same filters.
  - name: window_rules
    description: A row per wording and release in scope, with its rule counts and lineage.
  - name: window_findings
    description: A row per wording and failure mode in scope, with its findings and the verdict in force.
  - name: window_spend
    description: The rows of daily_spend in the window, stored or live, to be added up.
  - name: window_call_sizes
    description: The rows of daily_call_sizes in the window, stored or live.
  - name: stale_days
    description: A row per rollup and day of the workspace that is not stored as it is now. A refresh counts these.
