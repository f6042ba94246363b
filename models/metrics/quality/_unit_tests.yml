version: 2

unit_tests:
  - name: rules_that_fail_alike_go_by_their_results_and_then_in_order
    model: failing_rules
    overrides:
      vars: {min_n: 10, top_failing_rules: 3}
    given:
      - input: ref('tallymark', 'rule_counts')
        format: sql
        rows: |
          select 'p' as procedure_id, * from (values ('1', 5, 5), ('2', 10, 10), ('3', 10, 10), ('4', 0, 9), ('5', 4, 6))
              as counts (lineage_id, passes, fails)
      - input: ref('tallymark', 'current_rules')
        format: sql
        rows: |
          select 'p' as procedure_id, n::text as lineage_id, n as rule_id, '' as text, n as rule_order
          from generate_series(1, 5) as n
    expect:
      format: csv
      rows: |
        rule_id,place
        5,1
        2,2
        3,3
