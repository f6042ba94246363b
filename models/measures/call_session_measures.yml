version: 2

models:
  - name: call_session_measures
    description: >
      A row per call that is its session's first, that comes over an hour after the one before (`is_return`), or that has
      other attributes than that one.
    config:
      meta: {time: called_at, keys: [is_return], keeps_records: true}
    columns:
      - {name: is_return, description: "Whether the session's call before it was over an hour earlier."}
      - name: sessions
        data_type: integer
        description: 1 if it is its session's first.
      - name: attribute_changes
        data_type: integer
        description: 1 if its own attributes are not those of the call before.
      - name: previous_at
        data_type: timestamptz
        description: When the call before was made.
        config: {meta: {aggregate: none}}
