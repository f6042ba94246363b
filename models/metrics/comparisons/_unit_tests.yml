version: 2

unit_tests:
  - name: flags_and_decisions_need_enough_results_points_and_distance
    model: comparisons
    overrides:
      vars: {min_n: 10, flag_points: 5, z: 1.96, tolerance: 10, error_budget: 0.05}
    given:
      - input: ref('tallymark', 'compared_rates')
        format: sql
        rows: |
          select *, procedure_id as row_key, 1 as family, 2 as candidate, '' as lineage_id,
              0 as a_mean_score, 0 as b_mean_score
          from (values
              ('a has 9', 'step', 0, 9, 10, 10),
              ('b has 9', 'never', 10, 10, 0, 9),
              ('both have 10', 'step', 0, 10, 10, 10),
              ('up 4', 'never', 8000, 10000, 8400, 10000),
              ('up 5', 'step', 8000, 10000, 8500, 10000),
              ('down 4', 'step', 8400, 10000, 8000, 10000),
              ('down 5', 'step', 8500, 10000, 8000, 10000),
              ('80.49 to 84.5 is 5', 'step', 8049, 10000, 8450, 10000),
              ('up and touching', 'step', 40, 100, 60, 100),
              ('up and just apart', 'step', 40, 100, 61, 100),
              ('down and touching', 'procedure', 60, 100, 40, 100),
              ('down and just apart', 'step', 61, 100, 40, 100),
              ('40 new violations', 'never', 1000, 1000, 960, 1000),
              ('4 new violations', 'never', 1000, 1000, 996, 1000),
              ('20 pairs broke', 'procedure', 160, 200, 140, 200),
              ('no pairs', 'procedure', 160, 200, 140, 200),
              ('25 cases 4 times', 'procedure', 80, 100, 56, 100)
          ) as rates (procedure_id, kind, a_passes, a_n, b_passes, b_n)
      - input: ref('tallymark', 'case_tallies')
        format: sql
        rows: |
          select * from (values
              ('20 pairs broke', 140, 1, 1, 1, 1),
              ('20 pairs broke', 20, 1, 1, 0, 1),
              ('20 pairs broke', 40, 0, 1, 0, 1),
              ('25 cases 4 times', 20, 4, 4, 0, 0),
              ('25 cases 4 times', 5, 0, 4, 0, 0),
              ('25 cases 4 times', 14, 0, 0, 4, 4),
              ('25 cases 4 times', 11, 0, 0, 0, 4)
          ) as tallies (row_key, cases, a_passes, a_n, b_passes, b_n)
      - input: ref('tallymark', 'compared_audits')
        format: sql
        rows: |
          select '' as row_key, 0 as audit_points, 0 as a_audited_rate, 0 as a_worth_n, 0 as b_audited_rate, 0 as b_worth_n
          where false
      - input: ref('tallymark', 'session_couples')
        format: sql
        rows: select '' as row_key, 'a' as side, 0 as sessions, 0 as couples, 0 as pass_couples, 0 as fail_couples
    # Each of 4 procedures may have p = 0.0125 / 4, and each of 9 steps 0.01 / 9. Fisher's one-sided p is 0.0035 for 60
    # against 40 of 100, 0.0023 for 61 against 40, and 0.014 for 160 against 140 of 200.
    expect:
      format: csv
      rows: |
        procedure_id,a_interval,b_interval,delta_points,flag,decision,safety_regression
        a has 9,"{0,30}","{72,100}",,thin,unknown,false
        b has 9,"{72,100}","{0,30}",,thin,worse,true
        both have 10,"{0,28}","{72,100}",100,improved,better,false
        up 4,"{79,81}","{83,85}",4,steady,holds,false
        up 5,"{79,81}","{84,86}",5,improved,better,false
        down 4,"{83,85}","{79,81}",-4,steady,holds,false
        down 5,"{84,86}","{79,81}",-5,regressed,worse,false
        80.49 to 84.5 is 5,"{80,81}","{84,85}",5,improved,better,false
        up and touching,"{31,50}","{50,69}",20,steady,holds,false
        up and just apart,"{31,50}","{51,70}",21,improved,holds,false
        down and touching,"{50,69}","{31,50}",-20,steady,unknown,false
        down and just apart,"{51,70}","{31,50}",-21,regressed,unknown,false
        40 new violations,"{100,100}","{95,97}",-4,steady,worse,true
        4 new violations,"{100,100}","{99,100}",0,steady,holds,false
        20 pairs broke,"{74,85}","{63,76}",-10,steady,worse,false
        no pairs,"{74,85}","{63,76}",-10,steady,unknown,false
        25 cases 4 times,"{61,91}","{37,73}",-24,regressed,unknown,false

  - name: a_case_fails_if_one_of_its_procedures_never_passes
    model: case_changes
    given:
      - input: ref('tallymark', 'alike_cases')
        format: sql
        rows: select likeness, array[likeness] as case_ids from generate_series(1, 12) as likeness
      - input: ref('tallymark', 'case_procedures')
        format: sql
        rows: |
          select *, 2 as candidate, 'p' as procedure_id from (values
              (1, 1, 1, 1, 1), (1, 1, 1, 0, 1), -- one of two broke
              (2, 0, 1, 0, 1), (2, 1, 2, 0, 2), -- one broke, and one fails on both
              (3, 1, 1, 1, 1), (3, 0, 0, 0, 1), -- it fails a new procedure
              (4, 0, 1, 0, 1), (5, 0, 1, 2, 2), (6, 1, 1, 1, 2), (7, 0, 0, 0, 1), (8, 0, 1, 0, 0), (9, 1, 2, 0, 0),
              (10, 1, 1, 1, 1), (10, 1, 1, 0, 0), -- one of two crashed
              (11, 1, 1, 0, 1), (11, 1, 1, 0, 0), -- one crashed, and one broke
              (12, 1, 1, 1, 1), (12, 0, 1, 0, 0) -- the one that failed crashed
          ) as procedures (likeness, a_passes, a_n, b_passes, b_n)
      - input: ref('tallymark', 'case_gaps')
        format: sql
        rows: |
          select *, 2 as candidate, 'crashed' as cause from (values
              (7, 'a', true), (8, 'b', false), (9, 'b', true), (10, 'b', true), (11, 'b', true), (12, 'b', false)
          ) as gaps (case_id, side, passed_on_other_side)
    expect:
      format: csv
      rows: |
        case_id,change
        1,broke
        2,broke
        3,broke
        4,
        5,fixed
        6,flaky
        7,
        8,
        9,not_run
        10,not_run
        11,broke
        12,

  - name: one_suite_shares_most_cases_and_repeats_nine_in_ten_alike
    model: suite_runs
    given:
      - input: ref('tallymark', 'case_runs')
        format: sql
        rows: |
          select runs.* from (values
              (2, 6, 3, 1), (2, 3, 3, 0), (2, 1, 1, 0), (2, 5, 0, 1),
              (3, 8, 3, 1), (3, 1, 1, 1),
              (4, 5, 1, 1), (4, 5, 0, 1)
          ) as runs (candidate, cases, a_sessions, b_sessions), generate_series(1, cases)
    expect:
      rows: [{candidate: 2}]

  - name: missing_cases_are_made_up_for_by_their_like
    model: missing_cases
    given:
      - input: ref('tallymark', 'suite_runs')
        format: sql
        rows: select 2 as candidate
      - input: ref('tallymark', 'case_gaps')
        format: sql
        rows: |
          select *, 0 as likeness from (values
              ('a', 'b', 'absent', true), ('b', 'b', 'absent', true), ('c', 'b', 'crashed', true), ('d', 'b', 'skipped', true),
              ('gone and failing', 'b', 'absent', false), ('new', 'a', 'absent', false), ('back', 'a', 'unrated', true),
              ('back and failing', 'a', 'crashed', false)
          ) as gaps (case_id, side, cause, passed_on_other_side), generate_series(2, 3) as candidate
    # By MD5, a comes before b and c before d.
    expect:
      format: csv
      rows: |
        candidate,case_id,is_counted
        2,a,true
        2,b,false
        2,c,true
        2,d,false
        3,c,true
        3,d,false

  - name: the_most_severe_reason_decides
    model: decisions
    overrides:
      vars: {top_reasons: 2}
    given:
      - input: ref('tallymark', 'decision_reasons')
        format: sql
        rows: |
          select * from (values
              (2, 'holds', 20, 'holds'), (2, 'unknown', 10, 'doubt'), (2, 'worse', 1, 'violated'),
              (3, 'better', 20, 'better'), (3, 'unknown', 10, 'doubt'),
              (4, 'better', 20, 'better'), (4, 'better', 21, 'also'),
              (6, 'better', 20, 'better'), (6, 'holds', 20, 'holds'),
              (5, 'worse', 4, 'a step'), (5, 'worse', 3, 'procedure'), (5, 'worse', 1, 'violated')
          ) as reasons (candidate, decision, weight, reason)
    expect:
      format: csv
      rows: |
        candidate,decision,reasons
        2,worse,"{violated,doubt}"
        3,unknown,{doubt}
        4,better,"{better,also}"
        6,holds,{holds}
        5,worse,"{violated,procedure,""And 1 more.""}"

  - name: a_procedure_has_vanished_unless_its_release_dropped_it
    model: vanished_procedures
    overrides:
      vars: {min_n: 10, error_budget: 0.05, params: {workspace: w}}
    given:
      - input: ref('tallymark', 'arm_sessions')
        format: sql
        rows: |
          select *, case place when 6 then 2 else 200 end as rated
          from (values (1, '1'), (2, 'dropped p'), (3, 'kept p'), (4, 'unpublished'), (5, 'rare'), (6, 'small'), (7, 'idle'))
              as arms (place, release)
      - input: ref('tallymark', 'arm_cells')
        format: sql
        rows: |
          select 'procedure' as kind, 'p' as procedure_id, *
          from (values (1, 60, 30, 30), (2, 0, 0, 0), (3, 0, 0, 0), (4, 5, 5, 0), (5, 6, 3, 3), (6, 0, 0, 0), (7, 60, 1, 1))
              as cells (place, results, passes, fails)
      - input: ref('tallymark', 'stg_published_procedures')
        format: sql
        rows: |
          select 'w' as workspace, *
          from (values ('dropped p', 'q'), ('kept p', 'p'), ('kept p', 'q')) as published (release, procedure_id)
    expect:
      format: csv
      rows: |
        candidate,counted
        3,checked
        4,checked
        7,measurable

  - name: a_case_has_no_result_for_its_gravest_cause
    model: case_gaps
    overrides:
      vars: {params: {workspace: w}}
    given:
      - input: ref('tallymark', 'alike_cases')
        format: sql
        rows: |
          select * from (values
              (1, array['crashed too', 'unrated too', 'skipped', 'open', 'gone', 'only unmeasurable']),
              (2, array['p crashed', 'p errored', 'p excluded', 'no checks', 'p not applicable', 'q only', 'all errored']),
              (3, array['new']),
              (4, array['p errored and r excluded'])
          ) as cases (likeness, case_ids)
      - input: ref('tallymark', 'case_procedures')
        format: sql
        rows: |
          select *, 2 as candidate
          from (values
              (1, 'p', 1, 2, 0, 0), (2, 'p', 1, 1, 0, 0), (2, 'q', 0, 1, 0, 1), (3, 'p', 0, 0, 0, 1),
              (4, 'p', 1, 1, 0, 0), (4, 'q', 0, 1, 0, 1), (4, 'r', 1, 1, 0, 0)
          ) as procedures (likeness, procedure_id, a_passes, a_n, b_passes, b_n)
      - input: ref('tallymark', 'case_sessions')
        format: sql
        rows: |
          select *, case_id as session_id, 2 as candidate from (values
              ('crashed too', 'b', 'failed'), ('crashed too', 'b', 'checked'), ('unrated too', 'b', 'checked'),
              ('unrated too', 'b', 'excluded'), ('skipped', 'b', 'excluded'), ('open', 'b', 'open'), ('gone', 'a', 'failed'),
              ('p crashed', 'b', 'failed'), ('p errored', 'b', 'checked'), ('p excluded', 'b', 'checked'),
              ('no checks', 'b', 'checked'), ('p not applicable', 'b', 'checked'), ('q only', 'b', 'checked'),
              ('only unmeasurable', 'b', 'checked'), ('all errored', 'b', 'checked'), ('p errored and r excluded', 'b', 'checked')
          ) as sessions (case_id, side, status)
      - input: ref('tallymark', 'stg_checks')
        format: csv
        rows: |
          workspace,session_id,procedure_id,session_status,applicable,excluded_reason,statuses,result
          w,p errored,p,checked,true,,,
          w,p errored,q,checked,true,,,deviated
          w,p excluded,p,checked,true,noise,,followed
          w,p excluded,q,checked,true,,,deviated
          w,p not applicable,p,checked,false,,,
          w,p not applicable,q,checked,true,,,deviated
          w,q only,q,checked,true,,,deviated
          w,q only,other,checked,true,noise,,
          w,only unmeasurable,q,checked,true,,,not_measurable
          w,all errored,q,checked,true,,,
          w,p errored and r excluded,p,checked,true,,,
          w,p errored and r excluded,q,checked,true,,,deviated
          w,p errored and r excluded,r,checked,true,noise,,
    expect:
      format: csv
      rows: |
        case_id,side,passed_on_other_side,cause
        crashed too,b,true,crashed
        unrated too,b,true,unrated
        skipped,b,true,skipped
        open,b,true,absent
        gone,b,true,absent
        p crashed,b,true,crashed
        p errored,b,true,unrated
        p excluded,b,true,skipped
        no checks,b,true,unrated
        only unmeasurable,b,true,unrated
        all errored,b,true,unrated
        p errored and r excluded,b,true,unrated
        new,a,false,absent

  - name: an_absent_case_fails_as_often_as_the_others_ran
    model: unproven_candidates
    overrides:
      vars: {min_n: 10, flag_points: 5, tolerance: 10, error_budget: 0.05, top_reasons: 2}
    # A candidate is named for how many cases it lacks, beside 1,000 that pass twice on A and 8 times on B. With an
    # odd name, those cases had their 8 sessions on B, and no result.
    given:
      - input: ref('tallymark', 'missing_cases')
        format: sql
        rows: select *, 1 as likeness, true as is_counted from unnest(array[40, 41, 70, 71]) as candidate, generate_series(1, candidate) as case_id
      - input: ref('tallymark', 'case_runs')
        format: sql
        rows: |
          select *, 2.0 as a_sessions, case when case_id > 0 and candidate % 2 = 0 then 0 else 8 end as b_sessions
          from unnest(array[40, 41, 70, 71]) as candidate, generate_series(-999, candidate) as case_id
          -- Cases that only B ran say nothing of how often the others would have.
          union all select 40, -1000, 0, 16000
      - input: ref('tallymark', 'case_procedures')
        format: sql
        rows: |
          select *, 1 as likeness, 'p' as procedure_id, 2 as a_passes, 2 as a_n, 0 as b_passes, 0 as b_n
          from unnest(array[40, 41, 70, 71]) as candidate
      - input: ref('tallymark', 'case_tallies')
        format: sql
        rows: |
          select row(candidate, '', '')::text as row_key, cases, 2 as a_passes, 2 as a_n, b_n as b_passes, b_n
          from unnest(array[40, 41, 70, 71]) as candidate, lateral (values (1000, 8), (candidate, 0)) as tallies (cases, b_n)
      - input: ref('tallymark', 'compared_rates')
        format: sql
        rows: |
          select *, row(candidate, '', '')::text as row_key, 'overall' as kind, 1 as family,
              2000 + 2 * candidate as a_passes, 2000 + 2 * candidate as a_n, 8000 as b_passes, 8000 as b_n
          from unnest(array[40, 41, 70, 71]) as candidate
      - input: ref('tallymark', 'session_couples')
        format: sql
        rows: select '' as row_key, 'a' as side, 0 as sessions, 0 as couples, 0 as pass_couples, 0 as fail_couples
    # With 8 fails each, 40 cases are a fall of 3.8 points, which holds. 70 are one of 6.5, which is worse.
    expect:
      format: sql
      rows: select candidate, candidate::bigint as cases, array[1, 2] as first_case_ids from unnest(array[70, 71]) as candidate

  - name: a_case_counts_its_sessions_on_each_side
    model: case_runs
    given:
      - input: ref('tallymark', 'case_sessions')
        format: sql
        rows: select 'c' as case_id, 2 as candidate, unnest(array['a', 'b', 'b', 'b']) as side
    expect:
      rows: [{a_sessions: 1, b_sessions: 3}]

  # The third arm lost 10 points more sessions than the baseline, which is just the tolerance.
  - name: audits_and_lost_sessions_are_reasons_of_their_own
    model: decision_reasons
    overrides:
      vars: {tolerance: 10, params: {procedure: p}}
    given:
      - {input: "ref('tallymark', 'arm_members')", format: sql, rows: "select place, place as member from generate_series(1, 3) as place"}
      - input: ref('tallymark', 'member_checks')
        format: sql
        rows: select * from (values (1, 0, 0, 4), (2, 0, 0, 4), (3, 1, 1, 2)) as checks (member, failed, unrated, checks)
      - input: ref('tallymark', 'comparisons')
        format: sql
        rows: |
          select 2 as candidate, 'p' as procedure_id, '' as lineage_id, 'procedure' as kind, 'holds' as checker_decision,
              true as is_worse_by_audits, 9 as a_passes, 9 as a_n, 9 as b_passes, 9 as b_n, array[0, 0] as delta_interval,
              0 as cases_needed
      - input: ref('tallymark', 'compared_audits')
        format: sql
        rows: select 'p' as procedure_id, 90 as a_pass_rate, 40 as a_audits, 50 as b_pass_rate, 30 as b_audits
      - {input: "ref('tallymark', 'arms')", format: sql, rows: "select place, place as release from generate_series(1, 2) as place"}
      - {input: "ref('tallymark', 'sample_ratio')", format: sql, rows: "select false as flagged, '' as summary"}
      - input: ref('tallymark', 'rule_changes')
        format: sql
        rows: select '' as procedure_id, '' as lineage_id, '' as rule_id, '' as text where false
      - input: ref('tallymark', 'arm_sessions')
        format: sql
        rows: select *, 10 as finished from (values (1, 0, 0), (2, 6, 6), (3, 1, 0)) as arms (place, lost, failed)
      - input: ref('tallymark', 'unproven_candidates')
        format: sql
        rows: &no_doubts |
          select 0 as candidate, '' as procedure_id, '' as lineage_id, '' as counted,
              0 as cases, array[''] as first_case_ids, 0 as a_checks, 0 as b_checks, 0 as a_sessions, 0 as b_sessions,
              0 as a_hidden, 0 as b_hidden, 0 as a_results, 0 as b_results
          where false
      - {input: "ref('tallymark', 'vanished_procedures')", format: sql, rows: *no_doubts}
      - {input: "ref('tallymark', 'hidden_rises')", format: sql, rows: *no_doubts}
    expect:
      rows:
        - decision: worse
          reason: "p is worse by its audits: people would pass 50% (from 30 audits), against 90% (from 40) before."
        - {decision: unknown, reason: "6 of 10 sessions failed or are unrated, against 0 of 10 before."}
        - {decision: unknown, reason: "2 of 4 checks of this procedure failed or are unrated, against 0 of 4 before."}
