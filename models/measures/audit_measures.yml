version: 2

models:
  - name: audit_measures
    description: A row per measurable check that has an audit in force.
    config:
      meta: {time: started_at, keys: [procedure_id]}
    columns:
      - name: passed_n
        data_type: integer
        description: 1 if the checker passed it, before any review.
      - name: failed_n
        data_type: integer
        description: 1 if the checker did not.
      - name: missed
        data_type: integer
        description: 1 if the checker passed it and the person did not.
      - name: false_alarms
        data_type: integer
        description: 1 if the person passed it and the checker did not.
      - name: first_at
        data_type: timestamptz
        description: Its session's start.
        config: {meta: {aggregate: min}}
      - name: last_at
        data_type: timestamptz
        description: Its session's start.
        config: {meta: {aggregate: max}}
