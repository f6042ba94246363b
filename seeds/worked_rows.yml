version: 2

seeds:
  - name: worked_rows
    description: >
      The raw rows that ingest makes of `tests/answers/records.json`, for the tests beside that file. `tallymark accept`
      writes it.
    config:
      column_types: {raw_table: text, first_stage: integer, last_stage: integer, raw_row: text}
      post_hook: "{{ create_worked_functions() }}"
    columns:
      - {name: raw_table, description: A table of `tallymark_raw`.}
      - {name: first_stage, description: "The row is there from this stage: 1, 2 or 3."}
      - {name: last_stage, description: "Until this one, after which a later record replaces it."}
      - {name: raw_row, description: "The row as JSON, without its workspace and its nulls."}
