version: 2

models:
  - name: request
    description: One row, with the window and the prior one as instants, worked out in the request's time zone.
  - name: window_period
    description: The window, as a period for `summed`.
  - name: both_periods
    description: The window and the prior one.
  - name: window_days
    description: The window, cut into the days of its time zone.
  - name: trend_periods
    description: The window cut into the trend's days or weeks.
  - name: breakdown_periods
    description: The window, cut into the times that a breakdown goes by if any, and the prior window.
  - name: freshness
    description: A row per stored measure, with the times at which its rollup is stale, and one for all other measures.
  - name: attribute_times
    description: One row, with the instants of the sessions and calls that have the rarest asked attribute. All time if none is rare.
  - name: sampled_sessions
    description: The request's newest sessions, as a sample.
  - name: sampled_calls
    description: The request's newest calls, as a sample.
  - name: searched_labels
    description: For sessions and for calls, the dimensions and attributes that movers pass over; or, if `are_named`, the only ones to search.
  - name: session_search_times
    description: Where in the window a search for sessions has to look, newest first.
  - name: after_first_hour
    description: The window without its first hour, as a period.
  - name: call_sessions
    description: One row, the number of distinct sessions with a call in the window.
  - name: window_sessions
    description: The session measures of both windows, by release.
  - name: window_checks
    description: The check measures of both windows, by procedure.
  - name: quality_sums
    description: Every session, check and session cost measure, per period and part of a breakdown.
  - name: spend_by_key
    description: The call measures, by a breakdown's keys.
  - name: spend_keys
    description: A breakdown's keys, dearest first.
  - name: spend_sums
    description: Every call measure, per period and part of a breakdown.
  - name: median_sizes
    description: >-
      A row per purpose, with the lower median of its calls' input tokens. Only the calls of the rounded size that
      holds it are read.
  - name: latency_counts
    description: Calls per period, part of a breakdown and rounded latency.
  - name: query_rows
    description: The answer of `queries/NAME`. The service puts that model's select between the brackets.
    config: {meta: {takes: [scope, window, procedure, purpose, provider, model]}}
    columns:
      - {name: filters, data_type: echo_window}
  - name: usage_periods
    description: The window by day if it is filtered, since each call is then counted anyway. Else the window whole.
  - name: daily_sums
    description: Spend by day. Unfiltered, it comes from each slot's totals; else from the rows of `usage_sums`.
  - name: quality_by_key
    description: The session, check and session cost measures, by a breakdown's keys.
  - name: quality_keys
    description: A breakdown's keys, with the most sessions first.
