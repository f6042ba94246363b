version: 2

unit_tests:
  - name: a_rule_reworded_twice_keeps_its_first_id
    model: int_lineages
    given:
      - input: ref('tallymark', 'stg_accepted_links')
        format: csv
        rows: |
          workspace,procedure_id,rule_id,previous_rule_id
          w,p,third,second
          w,p,second,first
          w,p,first,
          w,another procedure,third,second
          other,p,second,third
    expect:
      format: csv
      rows: |
        workspace,procedure_id,rule_id,lineage_id
        w,p,second,first
        w,p,third,first
        w,another procedure,third,second
        other,p,second,third
