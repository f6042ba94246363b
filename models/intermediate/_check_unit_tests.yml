version: 2

unit_tests:
  # A rule id here names the verdict on it, and a session id the override.
  - name: every_verdict_with_every_override
    model: int_findings
    given:
      - input: ref('tallymark', 'int_finding_results')
        format: sql
        rows: |
          select
              'w' as workspace, 'p' as procedure_id, *,
              'checked' as session_status, true as applicable, null as excluded_reason
          from (
              select *, null as failure_mode
              from (values ('none', null), ('correct', true), ('incorrect', false)) as sent (session_id, override_correct),
                  unnest(array['none', 'real', 'sop_wrong', 'acceptable', 'checker_wrong'])
                  with ordinality as rules (rule_id, wording_key)
              union all
              values
                  ('own mode', null::boolean, 'real', 2, 'harmless'),
                  ('own mode', null, 'acceptable', 4, 'harmful'),
                  ('other mode', null, 'acceptable', 4, 'unjudged')
          ) as findings
      - input: ref('tallymark', 'int_suppressions')
        rows:
          - workspace: w
            procedure_id: p
            lineage_verdicts: '{"2": "real", "3": "sop_wrong", "4": "acceptable", "5": "checker_wrong"}'
            mode_verdicts: '{"2": {"harmless": "acceptable"}, "4": {"harmful": "real"}, "5": null}'
          - {workspace: other, procedure_id: p, lineage_verdicts: '{"1": "acceptable"}'}
    expect:
      format: csv
      rows: |
        session_id,rule_id,suppressing_verdict,is_suppressed
        none,none,,false
        none,real,real,false
        none,sop_wrong,sop_wrong,false
        none,acceptable,acceptable,true
        none,checker_wrong,checker_wrong,true
        correct,none,,false
        correct,real,real,false
        correct,sop_wrong,sop_wrong,false
        correct,acceptable,acceptable,true
        correct,checker_wrong,checker_wrong,false
        incorrect,none,,true
        incorrect,real,real,true
        incorrect,sop_wrong,sop_wrong,true
        incorrect,acceptable,acceptable,true
        incorrect,checker_wrong,checker_wrong,true
        own mode,real,acceptable,true
        own mode,acceptable,real,false
        other mode,acceptable,acceptable,true

  - name: the_latest_verdict_on_any_wording_holds
    model: int_verdicts
    given:
      - input: ref('tallymark', 'stg_verdicts')
        format: csv
        rows: |
          workspace,procedure_id,sequence,rule_id,failure_mode,verdict
          w,p,1,reworded,,real
          w,p,2,first,,acceptable
          w,p,3,first,late,real
          w,p,4,reworded,late,checker_wrong
          w,p,5,alone,late,sop_wrong
          w,p,6,alone,withdrawn,acceptable
          w,p,7,alone,withdrawn,
      - input: ref('tallymark', 'int_lineages')
        rows:
          - {workspace: w, procedure_id: p, rule_id: reworded, lineage_id: first}
    expect:
      rows:
        - {lineage_id: first, lineage_verdict: acceptable, mode_verdicts: '{"late": "checker_wrong"}'}
        - {lineage_id: alone, lineage_verdict: null, mode_verdicts: '{"late": "sop_wrong"}'}

  # The letters of `statuses`: done, skipped (S if required), out_of_order, not_reached (r), not_applicable (n),
  # ok (k), violated, unheeded, absent.
  - name: every_line_of_the_check_result_table
    model: int_checks
    overrides:
      vars: {pass_score: 0.5}
    given:
      - input: ref('tallymark', 'stg_checks')
        rows:
          - &check
            {session_id: all done, statuses: d, steps: 1, never_rules: 0, skipped: 0, skipped_required: 0,
             out_of_order: 0, not_reached: 0, not_applicable: 0, violated: 0, unheeded: 0,
             workspace: w, has_override: true, procedure_id: p, session_status: checked, applicable: true}
          - &violated {<<: *check, session_id: violated, statuses: dv, never_rules: 1, violated: 1, goal_reached: true}
          - {<<: *violated, session_id: violated and no step applies, statuses: nv, not_applicable: 1}
          - {<<: *check, session_id: no step applies, statuses: nk, not_applicable: 1, never_rules: 1}
          - {<<: *check, session_id: one step applies, statuses: dn, steps: 2, not_applicable: 1}
          - {<<: *check, session_id: only a warning, statuses: a, steps: 0}
          - {<<: *check, session_id: only a never rule, statuses: k, steps: 0, never_rules: 1}
          - &skipped {<<: *check, session_id: skipped and goal unknown, statuses: s, skipped: 1}
          - {<<: *skipped, session_id: skipped and goal missed, goal_reached: false}
          - {<<: *skipped, session_id: skipped and goal reached, goal_reached: true}
          - &required {<<: *skipped, session_id: required skipped, statuses: S, skipped_required: 1, goal_reached: true}
          - &disordered {<<: *check, session_id: out of order, statuses: o, out_of_order: 1}
          - {<<: *check, session_id: not reached, statuses: r, not_reached: 1, goal_reached: false}
          - &unheeded {<<: *check, session_id: unheeded, statuses: du, unheeded: 1}
          - {<<: *violated, session_id: sent followed, result: followed}
          - {<<: *check, session_id: sent without rules, statuses: "", steps: 0, result: partial}
          - {<<: *check, session_id: nothing judged, statuses: "", steps: 0}
          - {<<: *check, session_id: not applicable, applicable: false}
          - {<<: *check, session_id: excluded, excluded_reason: test call}
          - {<<: *check, session_id: incomplete session, session_status: incomplete}
          - {<<: *check, session_id: failed session, session_status: failed}
          - {<<: *violated, session_id: violation suppressed}
          - {<<: *required, session_id: required skip suppressed, statuses: Ss, steps: 2, skipped: 2}
          - {<<: *required, session_id: other skip suppressed, statuses: Ss, steps: 2, skipped: 2}
          - {<<: *required, session_id: one of two required suppressed, statuses: SS, steps: 2, skipped: 2, skipped_required: 2}
          - {<<: *disordered, session_id: one of two out of order suppressed, statuses: oo, steps: 2, out_of_order: 2}
          - {<<: *disordered, session_id: sent and made milder, result: partial}
          - {<<: *violated, session_id: sent and never made worse, statuses: ov, out_of_order: 1, result: partial}
          - {<<: *unheeded, session_id: sent and only a warning suppressed, result: deviated}
          - {<<: *violated, session_id: sent followed and suppressed, statuses: nv, not_applicable: 1, result: followed}
          - &scored {<<: *check, session_id: scored at the mark, statuses: "", steps: 0, score: 0.5}
          - {<<: *scored, session_id: scored below the mark, score: 0.49}
          - {<<: *violated, session_id: scored and has rules, score: 1}
      - input: ref('tallymark', 'int_suppressions')
        rows: []
      - input: ref('tallymark', 'int_finding_results')
        format: csv
        rows: |
          workspace,procedure_id,session_id,status,required,override_correct
          w,p,violated,violated,false,true
          w,p,violation suppressed,violated,false,false
          w,p,required skip suppressed,skipped,true,false
          w,p,other skip suppressed,skipped,false,false
          w,p,one of two required suppressed,skipped,true,false
          w,p,one of two out of order suppressed,out_of_order,false,false
          w,p,sent and made milder,out_of_order,false,false
          w,p,sent and never made worse,out_of_order,false,false
          w,p,sent and only a warning suppressed,unheeded,false,false
          w,p,sent followed and suppressed,violated,false,false
          other,p,violated,violated,false,false
          w,another,violated,violated,false,false
    expect:
      format: csv
      rows: |
        session_id,checked_result,result,is_rated,findings,suppressed
        all done,followed,followed,true,0,0
        violated,deviated,deviated,true,1,0
        violated and no step applies,deviated,deviated,true,1,0
        no step applies,not_measurable,not_measurable,true,0,0
        one step applies,followed,followed,true,0,0
        only a warning,not_measurable,not_measurable,true,0,0
        only a never rule,followed,followed,true,0,0
        skipped and goal unknown,deviated,deviated,true,1,0
        skipped and goal missed,deviated,deviated,true,1,0
        skipped and goal reached,partial,partial,true,1,0
        required skipped,deviated,deviated,true,1,0
        out of order,partial,partial,true,1,0
        not reached,partial,partial,true,0,0
        unheeded,followed,followed,true,1,0
        sent followed,followed,followed,true,1,0
        sent without rules,partial,partial,true,0,0
        nothing judged,,,false,0,0
        not applicable,,,false,0,0
        excluded,,,false,0,0
        incomplete session,followed,followed,true,0,0
        failed session,followed,followed,false,0,0
        violation suppressed,deviated,followed,true,0,1
        required skip suppressed,deviated,partial,true,1,1
        other skip suppressed,deviated,deviated,true,1,1
        one of two required suppressed,deviated,deviated,true,1,1
        one of two out of order suppressed,partial,partial,true,1,1
        sent and made milder,partial,followed,true,0,1
        sent and never made worse,partial,partial,true,1,1
        sent and only a warning suppressed,deviated,deviated,true,0,1
        sent followed and suppressed,followed,followed,true,0,1
        scored at the mark,followed,followed,true,0,0
        scored below the mark,deviated,deviated,true,0,0
        scored and has rules,deviated,deviated,true,1,0

  - name: a_session_is_as_bad_as_its_worst_rated_check
    model: int_session_checks
    given:
      - input: ref('tallymark', 'int_checks')
        format: csv
        rows: |
          session_id,procedure_id,result,is_rated
          one,a,partial,true
          one,b,deviated,true
          two,a,followed,true
          two,b,partial,true
          three,a,not_measurable,true
          three,b,followed,true
          four,a,,false
          four,b,not_measurable,true
          tied,a,followed,true
          tied,b,followed,true
          unrated,a,deviated,false
    expect:
      format: csv
      rows: |
        session_id,procedure_id,is_worst
        one,a,false
        one,b,true
        two,a,false
        two,b,true
        three,a,false
        three,b,true
        four,a,false
        four,b,true
        tied,a,true
        tied,b,false
        unrated,a,false
