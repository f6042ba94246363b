version: 2

unit_tests:
  - name: a_case_has_its_results_of_both_weeks
    model: weekly_cases
    overrides:
      vars: {params: {workspace: w}}
    given:
      - input: ref('tallymark', 'request')
        format: sql
        rows: |
          select timestamptz '2026-03-02Z' as prior_first_at, timestamptz '2026-03-09Z' as first_at,
              timestamptz '2026-03-12Z' as last_at
      - input: ref('tallymark', 'int_checks')
        format: sql
        rows: |
          select 'w' as workspace, *, date '2026-03-01' + days as day, timestamptz '2026-03-01 12:00Z' + days * interval '24h' as started_at,
              '' as agent, '' as release, '' as channel, '' as test, '{}'::jsonb as attributes
          from (values
              ('c', 'p', 1, 'followed', true), ('c', 'p', 2, 'deviated', true), ('c', 'p', 2, 'partial', true),
              ('c', 'p', 8, 'followed', true), ('c', 'p', 9, 'followed', true), ('c', 'q', 9, 'partial', true),
              ('c', 'p', 0, 'followed', true), ('c', 'p', 11, 'followed', true), ('c', 'p', 9, 'followed', false),
              ('c', 'p', 9, 'not_measurable', true), (null, 'p', 9, 'followed', true)
          ) as checks (case_id, procedure_id, days, result, is_rated)
    expect:
      rows:
        - {row_key: "", a_passes: 1, a_n: 3, b_passes: 2, b_n: 3, cases: 1}
        - {row_key: p, a_passes: 1, a_n: 3, b_passes: 2, b_n: 2, cases: 1}
        - {row_key: q, a_passes: 0, a_n: 0, b_passes: 0, b_n: 1, cases: 1}

  - name: one_procedure_has_no_overall_rate_beside_it
    model: weekly_pass_rates
    given:
      - input: ref('tallymark', 'window_checks')
        format: sql
        rows: select 'p' as procedure_id, 1 as followed, 2 as measurable, unnest(array['prior', 'current']) as period
      - input: ref('tallymark', 'request')
        format: sql
        rows: select timestamptz '2026-03-09Z' as first_at, 'UTC' as zone
      - {input: "ref('tallymark', 'int_procedures')", rows: []}
    expect:
      rows: [{row_key: p}]

  - name: last_week_is_the_baseline
    model: weekly_couples
    given:
      - input: ref('tallymark', 'window_checks')
        format: sql
        rows: |
          select *, 0 as followed_couples, 0 as unfollowed_couples
          from (values ('prior', 1, 2), ('current', 3, 6)) as weeks (period, measurable_sessions, check_couples)
    expect:
      rows: [{side: a, sessions: 1, couples: 2}, {side: b, sessions: 3, couples: 6}]
