version: 2

unit_tests:
  - name: a_rule_reworded_twice_keeps_its_first_id
    model: int_lineages
    given:
      - input: ref('stg_accepted_links')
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

  - name: releases_go_by_number_or_else_by_first_session
    model: int_releases
    given:
      - input: ref('stg_version_runs')
        format: csv
        rows: |
          workspace,release,first_at
          numbers,10,2026-03-01 00:00+00
          numbers,9,2026-03-02 00:00+00
          numbers,,2026-03-03 00:00+00
          names,10,2026-03-01 00:00+00
          names,04,2026-03-02 00:00+00
          names,10,2026-03-03 00:00+00
      - input: ref('stg_releases')
        format: csv
        rows: |
          workspace,release
          numbers,2
          names,3
          names,2
    expect:
      format: csv
      rows: |
        workspace,release,release_order
        numbers,2,1
        numbers,9,2
        numbers,10,3
        names,10,1
        names,04,2
        names,2,3
        names,3,4
