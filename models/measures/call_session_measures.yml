version: 2

models:
  - name: call_session_measures
    description: A row per session's first call in each half hour, for counting distinct sessions.
    config:
      meta: {time: called_at, keys: [previous_half_hour]}
    columns:
      - name: sessions
        data_type: integer
        description: Always 1. It adds up over the rows whose previous call is null or before the window.
