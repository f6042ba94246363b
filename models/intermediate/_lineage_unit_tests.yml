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

  # Wordings 1 and 2 were sent with no text. Two texts of `reworded` were published, and one of `kept`.
  - name: a_wording_is_mentioned_by_its_first_and_last_runs
    model: int_wording_mentions
    given:
      - input: ref('tallymark', 'int_wordings')
        format: csv
        rows: |
          workspace,procedure_id,wording_key,rule_id,text
          w,p,1,reworded,
          w,p,2,kept,
          w,p,3,reworded,Own
      - input: ref('tallymark', 'stg_published_wordings')
        format: csv
        rows: |
          workspace,procedure_id,rule_id,text,releases,last_sequence
          w,p,reworded,Old,{1},1
          w,p,reworded,New,{2},2
          w,p,kept,Kept,{1},1
          w,p,kept,,{2},2
          w,q,kept,Elsewhere,{2},3
          other,p,kept,Theirs,{2},3
      - input: ref('tallymark', 'stg_wording_runs')
        format: csv
        rows: |
          workspace,wording_key,release,runs,first_at,first_session_id,last_at,last_session_id
          w,1,1,1,2026-03-01,a,2026-03-02,a
          w,1,3,2,2026-03-01,b,2026-03-02,b
          w,2,1,4,2026-03-01,a,2026-03-02,b
          w,2,2,8,2026-03-01,b,2026-03-02,a
          w,3,1,16,2026-03-01,a,2026-03-02,a
    expect:
      format: csv
      rows: |
        rule_id,text,release,results,releases
        reworded,Old,1,1,
        reworded,New,3,2,
        reworded,New,3,,
        kept,Kept,1,12,
        kept,Kept,1,,
        reworded,Own,1,16,{1}
        reworded,Own,1,,
        reworded,Old,,,{1}
        reworded,New,,,{2}
        kept,Kept,,,{1}
        kept,Kept,,,{2}
        kept,Elsewhere,,,{2}
        kept,Theirs,,,{2}
