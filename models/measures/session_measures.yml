version: 2

models:
  - name: session_measures
    description: A row per session, rated or not.
    config:
      meta: {time: started_at, keys: [release], keeps_records: true}
    columns:
      - name: sessions
        data_type: integer
        description: Always 1.
      - name: judged_sessions
        data_type: integer
        description: 1 if it is checked or incomplete.
      - name: excluded_sessions
        data_type: integer
        description: 1 if it is excluded.
      - name: in_progress_sessions
        data_type: integer
        description: 1 if it is open, received or routed.
      - name: failed_sessions
        data_type: integer
        description: 1 if it failed.
      - name: untagged_sessions
        data_type: integer
        description: 1 if it has no config.
      - name: first_at
        data_type: timestamptz
        description: Its start.
        config: {meta: {aggregate: earliest}}
      - name: last_at
        data_type: timestamptz
        description: Its start.
        config: {meta: {aggregate: latest}}
