version: 2

models:
  - name: audit_cells
    description: The checks and their audits by procedure, release, agent and channel. No rows if no audit is in scope.
  - name: audited_trials
    description: How alike the checker finds the trials of a case, for each audited procedure as a whole and by release.
  - name: audited_rates
    description: A row per audited procedure as a whole, and on each release. It has a pass rate, or the reason for none.
  - name: compared_audits
    description: A row per procedure that has an audited pass rate on both of the compared releases.
  - name: queued_checks
    description: The head of the audit queue, to at least one check past the page that is asked for.

unit_tests:
  # Worked by hand. The first is 0.8 x 18/20 + 0.2 x 5/10 = 82%, and the checker found 10 of the 18 points that fail.
  - name: audited_rates_weigh_each_share_and_say_what_is_missing
    model: audited_rates
    overrides:
      vars: {min_n: 10, min_audits: 5, must_audit_share: 0.2}
    given:
      - input: ref('tallymark', 'audit_cells')
        format: sql
        rows: |
          select *, null::text as release, 'chat' as channel, now() as first_at, now() as last_at from (values
              ('both shares', 'ada', 1000, 800, 800, 20, 10, 2, 5),
              ('half are missed', 'ada', 1000, 800, 800, 40, 5, 20, 0),
              ('review agrees with people', 'ada', 1000, 1000, 500, 20, 20, 0, 20),
              ('every fail is audited', 'ada', 100, 98, 98, 8, 2, 0, 0),
              ('no fails', 'ada', 100, 100, 100, 16, 0, 2, 0),
              ('thin', 'ada', 100, 98, 98, 6, 2, 0, 0),
              ('few passes', 'ada', 100, 50, 50, 4, 20, 0, 0),
              ('few fails', 'ada', 100, 50, 50, 20, 2, 0, 0),
              ('a fifth unaudited', 'ada', 80, 40, 40, 5, 5, 0, 0),
              ('a fifth unaudited', 'bo', 20, 10, 10, null, null, null, null),
              ('less unaudited', 'ada', 81, 40, 40, 5, 5, 0, 0),
              ('less unaudited', 'bo', 19, 10, 10, null, null, null, null),
              ('no audits', 'ada', 100, 50, 50, null, null, null, null)
          ) as cells (procedure_id, agent, measurable, followed, checker_passes, passed_n, failed_n, missed, false_alarms)
      - input: ref('tallymark', 'audited_trials')
        format: sql
        # Each case ran twice, with one result.
        rows: select 'both shares' as procedure_id, '' as scope, 1000::float8 as case_couples, 800 as pass_couples, 200 as fail_couples
    expect:
      format: csv
      rows: |
        procedure_id,independent_n,pass_rate,recall,disagrees,needed,reason
        both shares,500,82,56,false,0,
        half are missed,1000,40,33,true,0,
        review agrees with people,1000,100,,false,0,
        every fail is audited,100,98,100,false,0,
        no fails,100,88,0,true,0,
        thin,100,,,,2,Too few checks are audited.
        few passes,100,,,,1,Too few of the checks that the checker passed are audited.
        few fails,100,,,,3,Too few of the checks that the checker failed are audited.
        a fifth unaudited,100,,,,1,Nothing is audited of the many checks with agent bo.
        less unaudited,100,50,100,false,0,

  - name: trials_are_counted_for_the_audited_procedures
    model: audited_trials
    overrides:
      vars: {params: {workspace: w}}
    given:
      - input: ref('tallymark', 'audit_cells')
        format: sql
        rows: select * from (values ('audited', now()), ('other', null)) as cells (procedure_id, first_at)
      - input: ref('tallymark', 'request')
        format: sql
        rows: &one_day select timestamptz '2026-03-01Z' as first_at, timestamptz '2026-03-02Z' as last_at
      - input: ref('tallymark', 'int_checks')
        rows:
          - &pass {workspace: w, day: "2026-03-01", started_at: "2026-03-01 12:00+00", procedure_id: audited, case_id: c,
            release: "1", is_rated: true, has_audit: false, result: followed, checked_result: followed}
          - *pass
          - {<<: *pass, release: "2"}
          - &fail {<<: *pass, checked_result: deviated}
          - {<<: *fail, release: "2", checked_result: partial}
          - {<<: *pass, procedure_id: other}
    expect:
      rows:
        - {procedure_id: audited, scope: "", case_couples: 20, pass_couples: 6, fail_couples: 2}
        - {procedure_id: audited, scope: "1", case_couples: 6, pass_couples: 2, fail_couples: 0}
        - {procedure_id: audited, scope: "2", case_couples: 2, pass_couples: 0, fail_couples: 0}

  - name: audits_are_compared_where_both_releases_have_a_rate
    model: compared_audits
    given:
      - input: ref('tallymark', 'audited_rates')
        format: sql
        rows: |
          select *, 0 as n, 0 as rate, 0 as worth_below, 0 as worth_above from (values
              ('both', 'old', 80), ('both', 'new', 70), ('one', 'old', 80), ('one', 'new', null)
          ) as rates (procedure_id, release, pass_rate)
      - input: ref('tallymark', 'compared_releases')
        format: sql
        rows: select * from (values (1, 'old'), (2, 'new')) as releases (place, release)
    expect:
      rows: [{procedure_id: both, audit_points: -10}]

  # Three of each pile are wanted. The draws of s5, s65, s96, s104, s190 and s191 divide by 64, so only the passes run
  # short. The places were worked out from the draws, outside SQL.
  - name: only_a_short_pile_is_read_past_the_checks_drawn_first
    model: queued_checks
    overrides:
      vars: {params: {workspace: w, offset: 0, limit: 2}}
    given:
      - {input: "ref('tallymark', 'request')", format: sql, rows: *one_day}
      - input: ref('tallymark', 'int_checks')
        rows:
          - &drawn_pass {<<: *pass, procedure_id: p, session_id: s5}
          - {<<: *drawn_pass, session_id: s65}
          - {<<: *drawn_pass, session_id: s1}
          - {<<: *drawn_pass, session_id: s2}
          - {<<: *drawn_pass, session_id: s3}
          - {<<: *drawn_pass, session_id: s4}
          - &drawn_fail {<<: *fail, procedure_id: p, session_id: s96}
          - {<<: *drawn_fail, session_id: s104}
          - {<<: *drawn_fail, session_id: s190}
          - {<<: *drawn_fail, session_id: s191}
          - {<<: *drawn_fail, session_id: s6}
          - {<<: *drawn_fail, session_id: s7}
    expect:
      format: csv
      rows: |
        place,session_id
        1,s5
        2,s65
        3,s96
        4,s4
        5,s1
        6,s3
        7,s191
        8,s190
        9,s104
