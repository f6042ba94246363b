version: 2

models:
  - name: request
    description: One row, with the window and the prior one as instants, worked out in the request's time zone.
  - name: window_period
    description: The window, as a period for `summed`.
  - name: prior_period
    description: The prior window, as a period.
  - name: both_periods
    description: The window and the prior one.
  - name: window_days
    description: The window, cut into the days of its time zone.
  - name: trend_periods
    description: The window cut into the trend's days or weeks, and the prior window.
  - name: breakdown_periods
    description: The window, cut into the times that a breakdown goes by if any, and the prior window.
  - name: freshness
    description: A row per stored measure, with the times at which its rollup is stale, and one for all other measures.
  - name: attribute_search
    description: No row, unless a filter names an attribute with many values. Then the ids of its records.
  - name: many_valued_attributes
    description: The attributes of sessions, and of calls, that have too many values among the window's newest records alone.
  - name: window_sessions
    description: The session measures of both windows, by release.
  - name: window_checks
    description: The check measures of the trend's periods, by procedure.
  - name: quality_sums
    description: Every session, check and session cost measure, per period and part of a breakdown.
  - name: spend_by_key
    description: The call measures, by a breakdown's keys.
  - name: spend_keys
    description: A breakdown's keys, dearest first.
  - name: spend_sums
    description: Every call measure, per period and part of a breakdown.
  - name: latency_counts
    description: Calls per period, part of a breakdown and rounded latency.
  - name: query_rows
    description: The answer of `queries/NAME`. The service puts that model's select between the brackets.
    columns:
      - {name: filters, data_type: echo_window}
