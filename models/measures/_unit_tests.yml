version: 2

unit_tests:
  - name: rated_checks_count_and_the_worst_stands_for_its_session
    model: check_measures
    given:
      - input: ref('tallymark', 'int_session_checks')
        format: csv
        rows: |
          procedure_id,is_rated,is_worst,result,goal_reached,findings,session_findings
          followed,true,false,followed,true,0,2
          worst,true,true,deviated,false,2,2
          no goal,true,true,partial,,1,1
          not measurable,true,true,not_measurable,true,0,0
          not rated,false,false,followed,true,2,2
    expect:
      format: csv
      rows: |
        procedure_id,checks,measurable,followed,goal_n,goals_reached,multi_problem,measurable_sessions,followed_sessions,deviated_sessions
        followed,1,1,1,1,1,0,0,0,0
        worst,1,1,0,1,0,1,1,0,1
        no goal,1,1,0,0,0,0,1,0,0
        not measurable,1,0,0,0,0,0,0,0,0
        not rated,0,0,0,0,0,0,0,0,0

  - name: a_row_of_many_requests_counts_as_that_many_calls
    model: call_measures
    given:
      - input: ref('tallymark', 'int_session_calls')
        format: csv
        rows: |
          model,calls,cost_usd,billed_usd,is_partly_priced,error,session_id,quality_score,input_tokens,is_suspect,reported_cost_usd,table_cost_usd
          priced,7,3,3,true,,s,0.5,100,true,3,50
          unpriced,4,,,false,timeout,,0.25,,false,,
          refused,2,0,,false,429,s,,,false,0,0
          no requests,0,,,false,,s,,100,false,,
    expect:
      format: csv
      rows: |
        model,priced_calls,unpriced_calls,partly_priced_calls,errors,input_calls,has_session,scored_calls,quality_score,scored_unpriced_calls,squared_cost,cost_gap_usd
        priced,7,0,7,0,7,true,7,3.5,0,9,47
        unpriced,0,4,0,4,0,false,4,1.00,4,,
        refused,2,0,0,2,0,true,0,,0,0,0
        no requests,0,1,0,0,0,true,0,,0,,

  - name: a_size_starts_just_above_the_last_tier_of_any_price
    model: repricing_measures
    given:
      - input: ref('tallymark', 'int_default_prices')
        rows: [{above: -1}, {above: 100}, {above: 300}]
      - input: ref('tallymark', 'stg_prices')
        rows: [{workspace: w, above: -1}, {workspace: w, above: 200}, {workspace: other, above: 250}]
      - input: ref('tallymark', 'int_session_calls')
        format: csv
        rows: |
          workspace,call_id,input_tokens,cost_usd,billed_usd,error
          w,small,100,1,1,
          w,over a default,101,,,Timeout
          w,over its own,300,1,1,
          w,over all,301,1,1,
          w,refused,0,0,,429
          w,failed,0,,,Timeout
          w,uncounted,,,,
    expect:
      format: csv
      rows: |
        call_id,least_size,is_uncounted
        small,0,false
        over a default,101,false
        over its own,201,false
        over all,301,false
        refused,0,true
        failed,0,true
        uncounted,0,true

  - name: only_a_first_call_a_return_or_a_change_has_a_row
    model: call_session_measures
    given:
      - input: ref('tallymark', 'int_real_calls')
        format: csv
        rows: |
          workspace,session_id,call_id,called_at,attributes
          w,s,y first,2026-03-01 08:00+00,{}
          w,s,z with it,2026-03-01 08:00+00,{}
          w,s,x an hour on,2026-03-01 09:00+00,{}
          w,s,c a return,2026-03-01 10:01+00,{}
          w,s,b changed,2026-03-01 10:02+00,
          w,s,a the same,2026-03-01 10:03+00,
          other,s,a,2026-03-01 07:00+00,
      - {input: "ref('tallymark', 'stg_sessions')", rows: []}
    expect:
      format: csv
      rows: |
        call_id,previous_at,is_return,sessions,attribute_changes
        y first,,false,1,0
        c a return,2026-03-01 09:00+00,true,0,0
        b changed,2026-03-01 10:01+00,false,0,1
        a,,false,1,0
