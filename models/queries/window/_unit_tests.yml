version: 2

unit_tests:
  - name: the_prior_window_ends_a_microsecond_before_the_start
    model: window_days
    overrides:
      vars:
        params: {workspace: w, start: "2026-03-10 12:00:00+00", end: "2026-03-12 12:00:00+00"}
    given:
      - input: ref('int_days')
        format: csv
        rows: |
          workspace,day
          w,2026-03-07
          w,2026-03-08
          w,2026-03-09
          w,2026-03-10
          w,2026-03-11
          w,2026-03-12
          w,2026-03-13
          other,2026-03-11
    expect:
      format: csv
      rows: |
        period,day,first_at,last_at,is_whole
        prior,2026-03-08,2026-03-08 11:59:59.999999+00,2026-03-08 23:59:59.999999+00,false
        prior,2026-03-09,2026-03-09 00:00:00+00,2026-03-09 23:59:59.999999+00,true
        prior,2026-03-10,2026-03-10 00:00:00+00,2026-03-10 11:59:59.999999+00,false
        current,2026-03-10,2026-03-10 12:00:00+00,2026-03-10 23:59:59.999999+00,false
        current,2026-03-11,2026-03-11 00:00:00+00,2026-03-11 23:59:59.999999+00,true
        current,2026-03-12,2026-03-12 00:00:00+00,2026-03-12 12:00:00+00,false

  # Counts are kept by release, so each session is given its own to tell them apart.
  - name: a_window_includes_both_ends
    model: window_sessions
    overrides: &live_window
      vars:
        rollups: false
        params: {workspace: w, start: "2026-03-10 12:00:00+00", end: "2026-03-10 15:00:00+00"}
    given: &sessions_on_the_ends
      - input: ref('window_days')
        format: sql
        rows: |
          select period, date '2026-03-10' as day, first_at::timestamptz, last_at::timestamptz, false as is_whole
          from (values
              ('prior', '2026-03-10 08:59:59.999999+00', '2026-03-10 11:59:59.999999+00'),
              ('current', '2026-03-10 12:00:00+00', '2026-03-10 15:00:00+00')
          ) as days (period, first_at, last_at)
      - input: ref('stg_sessions')
        format: csv
        rows: |
          workspace,day,started_at,release
          w,2026-03-10,2026-03-10 08:59:59.999998+00,before both
          w,2026-03-10,2026-03-10 08:59:59.999999+00,prior start
          w,2026-03-10,2026-03-10 11:59:59.999999+00,prior end
          w,2026-03-10,2026-03-10 12:00:00+00,start
          w,2026-03-10,2026-03-10 15:00:00+00,end
          w,2026-03-10,2026-03-10 15:00:00.000001+00,after both
          other,2026-03-10,2026-03-10 13:00:00+00,another workspace
    expect:
      rows:
        - {release: start, sessions: 1}
        - {release: end, sessions: 1}

  - name: the_prior_window_includes_both_ends
    model: prior_sessions
    overrides: *live_window
    given: *sessions_on_the_ends
    expect:
      rows:
        - {release: prior start, sessions: 1}
        - {release: prior end, sessions: 1}
