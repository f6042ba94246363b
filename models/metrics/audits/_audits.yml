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
        rows: select '' as procedure_id, '' as scope, 0 as case_couples, 0 as pass_couples, 0 as fail_couples
    expect:
      format: csv
      rows: |
        procedure_id,pass_rate,recall,disagrees,needed,reason
        both shares,82,56,false,0,
        half are missed,40,33,true,0,
        review agrees with people,100,,false,0,
        every fail is audited,98,100,false,0,
        no fails,88,0,true,0,
        thin,,,,2,Too few checks are audited.
        few passes,,,,1,Too few of the checks that the checker passed are audited.
        few fails,,,,3,Too few of the checks that the checker failed are audited.
        a fifth unaudited,,,,1,Nothing is audited of the many checks with agent bo.
        less unaudited,50,100,false,0,
