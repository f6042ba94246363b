version: 2

unit_tests:
  # Releases 2 and 3 reword the rule, and 4 goes back to its first wording. No session ran release 1.
  # The other rule was never published, and changes its text under one id.
  - name: a_reverted_wording_keeps_its_first_release
    model: rule_wordings
    given:
      - input: ref('tallymark', 'int_releases')
        format: sql
        rows: select 'w' as workspace, place::text as release, place as release_order from generate_series(1, 4) as place
      - input: ref('tallymark', 'int_wording_mentions')
        format: csv
        rows: |
          workspace,procedure_id,lineage_id,releases,rule_id,text,results,first_at,last_at
          w,p,,"{4,1}",first,Greet,,,
          w,p,,{2},second,Greet warmly,,,
          w,p,,{3},third,Greet by name,,,
          w,p,,{3},fourth,Never run,,,
          w,p,first,,first,Greet,1,2026-03-01 00:00+00,2026-03-01 00:00+00
          w,p,first,,second,Greet warmly,20,2026-03-02 00:00+00,2026-03-02 00:00+00
          w,p,first,{2},third,Greet by name,30,2026-03-03 00:00+00,2026-03-03 00:00+00
          w,p,first,,first,Greet,40,2026-03-04 00:00+00,2026-03-04 00:00+00
          w,p,close,{2},close,Say goodbye,5,2026-03-02 00:00+00,2026-03-02 00:00+00
          w,p,close,"{NULL,4,3}",close,Say thanks,13,2026-03-03 00:00+00,2026-03-03 00:00+00
          w,p,close,,close,Say thanks,,2026-03-04 00:00+00,2026-03-04 00:00+00
    expect:
      format: csv
      rows: |
        lineage_id,rule_id,text,from_release,results,last_seen
        first,first,Greet,1,41,2026-03-04 00:00+00
        first,second,Greet warmly,2,20,2026-03-02 00:00+00
        first,third,Greet by name,3,30,2026-03-03 00:00+00
        close,close,Say goodbye,2,5,2026-03-02 00:00+00
        close,close,Say thanks,3,13,2026-03-04 00:00+00

  - name: a_version_adds_up_its_runs
    model: versions
    given:
      - input: ref('tallymark', 'stg_version_runs')
        format: csv
        rows: |
          workspace,version_id,runs,first_at,first_session_id,last_at
          w,v,2,2026-03-02 00:00+00,later,2026-03-09 00:00+00
          w,v,3,2026-03-01 00:00+00,first,2026-03-05 00:00+00
      - input: ref('tallymark', 'stg_sessions')
        rows: [{workspace: w, session_id: first}]
      - {input: "ref('tallymark', 'stg_configs')", rows: []}
    expect:
      rows: [{sessions: 5, first_seen: "2026-03-01 00:00+00", last_seen: "2026-03-09 00:00+00"}]
