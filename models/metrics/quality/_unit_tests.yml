version: 2

unit_tests:
  - name: rules_that_fail_alike_go_by_their_results_and_then_in_order
    model: failing_rules
    overrides:
      vars: {min_n: 10, top_failing_rules: 3, params: {workspace: w}}
    given:
      - input: ref('tallymark', 'rule_counts')
        format: sql
        rows: |
          select 'p' as procedure_id, * from (values ('1', 10, 5), ('2', 20, 10), ('3', 20, 10), ('4', 9, 9), ('5', 10, 6), ('6', 20, 10))
              as counts (lineage_id, rated, fails)
      - input: ref('tallymark', 'current_wordings')
        format: sql
        rows: |
          select 'p' as procedure_id, n as wording_key, n::text as rule_id, n::text as lineage_id, '' as sent_text
          from generate_series(1, 6) as n
      - input: ref('tallymark', 'stg_wording_runs')
        format: sql
        rows: select 'w' as workspace, n as wording_key, '1' as release, 0 as last_at, 's' as last_session_id from generate_series(1, 6) as n
      - input: ref('tallymark', 'stg_checks')
        format: sql
        rows: |
          select 'w' as workspace, 'p' as procedure_id, 's' as session_id, array[1, 2, 3, 4, 5, 6] as wording_keys,
              array[1, 6, 3, 4, 5, 2] as indexes, repeat(left(tallymark_raw.status_letters(), 1), 6) as statuses
      - {input: "ref('tallymark', 'stg_published_wordings')", rows: []}
    expect:
      format: csv
      rows: |
        rule_id,place
        5,1
        6,2
        3,3
