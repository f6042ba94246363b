version: 2

unit_tests:
  - name: numbers_and_version_numbers_go_in_their_own_order
    model: int_releases
    given:
      - input: ref('tallymark', 'stg_release_dates')
        format: csv
        rows: |
          workspace,release
          w,10
          w,9
          w,1.10.0
          w,v1.9
          w,1.10.0-rc10
          w,1.10.0-rc2
          w,1.10.0-4-gabc1234
          w,0
      - input: ref('tallymark', 'stg_releases')
        rows: []
      - input: ref('tallymark', 'stg_checks')
        rows: []
      - input: ref('tallymark', 'stg_version_runs')
        format: csv
        rows: |
          workspace,release,first_at
          w,10,2026-03-01 00:00+00
          w,9,2026-03-02 00:00+00
          w,1.10.0-4-gabc1234,2026-03-03 00:00+00
          w,1.10.0,2026-03-04 00:00+00
          w,1.10.0-rc10,2026-03-05 00:00+00
          w,1.10.0-rc2,2026-03-06 00:00+00
          w,v1.9,2026-03-07 00:00+00
          w,0,2026-03-08 00:00+00
          w,,2026-03-09 00:00+00
    expect:
      format: csv
      rows: |
        release,release_order
        0,1
        v1.9,2
        1.10.0-rc2,3
        1.10.0-rc10,4
        1.10.0,5
        1.10.0-4-gabc1234,6
        9,7
        10,8

  - name: names_go_by_date_then_by_arrival
    model: int_releases
    given:
      - input: ref('tallymark', 'stg_release_dates')
        format: csv
        rows: |
          workspace,release,arrival,pruned_first_at,pruned_first_rated_at
          w,dated by its record,1,,
          w,opened last year,2,,
          w,pruned,3,2026-03-02 00:00+00,2026-03-02 00:00+00
          w,never rated,4,,
          w,pruned and never rated,4,2026-03-03 00:00+00,
          w,tie that came second,6,,
          w,tie that was first,5,,
          w,undated b,7,,
          w,undated a,8,,
          w,deleted,9,,
      - input: ref('tallymark', 'stg_checks')
        format: csv
        rows: |
          workspace,release,started_at,session_status,applicable,result
          w,dated by its record,2026-03-01 00:00+00,checked,true,followed
          w,opened last year,2025-03-01 00:00+00,open,true,followed
          w,opened last year,2026-03-05 00:00+00,checked,true,followed
          w,opened last year,2026-03-25 00:00+00,checked,true,followed
          other,opened last year,2025-03-01 00:00+00,checked,true,followed
          w,pruned,2026-03-20 00:00+00,checked,true,followed
          w,tie that came second,2026-03-07 00:00+00,checked,true,followed
          w,tie that was first,2026-03-07 00:00+00,checked,true,followed
      - input: ref('tallymark', 'stg_releases')
        format: csv
        rows: |
          workspace,release,released_at,has_procedures,sequence
          w,dated by its record,2026-03-09 00:00+00,false,1
          w,undated b,,true,2
          w,undated a,,true,3
      - input: ref('tallymark', 'stg_version_runs')
        format: csv
        rows: |
          workspace,release,first_at
          w,dated by its record,2026-03-01 00:00+00
          w,opened last year,2025-03-01 00:00+00
          w,pruned,2026-03-20 00:00+00
          w,never rated,2026-03-06 00:00+00
          w,never rated,2026-03-30 00:00+00
          w,pruned and never rated,2026-03-30 00:00+00
          w,tie that came second,2026-03-07 00:00+00
          w,tie that was first,2026-03-07 00:00+00
    expect:
      format: csv
      rows: |
        release,is_published,release_order
        pruned,false,1
        pruned and never rated,false,2
        opened last year,false,3
        never rated,false,4
        tie that was first,false,5
        tie that came second,false,6
        dated by its record,false,7
        undated a,true,8
        undated b,true,9

  - name: only_a_name_with_no_date_is_ordered_by_sessions
    model: int_releases
    given:
      - input: ref('tallymark', 'stg_release_dates')
        rows: [{workspace: w, release: dated}, {workspace: w, release: undated}]
      - input: ref('tallymark', 'stg_releases')
        rows:
          - {workspace: w, release: dated, sequence: 1, released_at: "2026-03-01 00:00+00"}
          - {workspace: w, release: undated, sequence: 2}
      - {input: "ref('tallymark', 'stg_checks')", rows: []}
      - {input: "ref('tallymark', 'stg_version_runs')", rows: []}
    expect:
      rows:
        - {release: dated, is_ordered_by_sessions: false}
        - {release: undated, is_ordered_by_sessions: true}

  - name: a_procedure_that_no_check_names_has_its_last_published_name
    model: int_procedures
    given:
      - input: ref('tallymark', 'stg_procedure_runs')
        rows: [{procedure_id: p, last_at: "2026-03-01 00:00+00"}]
      - input: ref('tallymark', 'stg_published_procedures')
        rows:
          - {procedure_id: p, sequence: 1, procedure_name: Old}
          - {procedure_id: p, sequence: 2, procedure_name: New}
          - {procedure_id: p, sequence: 3}
    expect:
      rows: [{procedure_name: New}]
