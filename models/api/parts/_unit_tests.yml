version: 2

unit_tests:
  - name: an_input_is_shown_with_its_rows_or_if_it_was_never_read
    model: input_states
    overrides:
      vars: {params: {workspace: default}}
    given:
      - input: ref('tallymark', 'stg_inputs')
        format: sql
        rows: |
          select *, '' as kind, read_at as fully_read_at, '' as problem, '' as ignored_columns from (values
              ('silent', null, now()), ('says', 'forever', now()), ('elsewhere', null, now()), ('never read', null, null)
          ) as inputs (input, source_keeps, read_at)
      - input: ref('tallymark', 'stg_input_days')
        format: sql
        rows: |
          select * from (values
              ('default', 'silent', 5, 1), ('default', 'silent', 2, 0), ('default', 'says', 4, 3), ('other', 'elsewhere', 1, 1)
          ) as days (workspace, input, keys, kept_keys)
      - input: ref('tallymark', 'stg_input_refusals')
        format: sql
        rows: |
          select 'default' as workspace, 'says' as input, day, day::text as key, 'bad' as reason
          from generate_series(1, 2) as day
    expect:
      rows:
        - input: silent
          rows: 7
          kept: 1
          refused: 0
          refused_rows: "[]"
          advice: >-
            rows have gone from its table, and their records stay; to have those of erased rows deleted,
            set source_keeps in its meta to how long the table keeps rows, such as 30 days, or forever
        - input: says
          rows: 4
          kept: 3
          refused: 2
          refused_rows: '[{"key":"2","reason":"bad"},{"key":"1","reason":"bad"}]'
          advice: null
        - {input: never read, rows: 0, kept: 0, refused: 0, refused_rows: "[]", advice: null}
