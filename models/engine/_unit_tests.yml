version: 2

unit_tests:
  # Havana's clocks go back from 01:00 to 00:00 on that day, from 4 hours behind UTC to 5.
  - name: a_day_begins_at_the_first_of_two_midnights
    model: request
    overrides:
      vars: {params: {workspace: w, start: '2026-11-01', end: '2026-11-01', tz: America/Havana}}
    given:
      - {input: "ref('tallymark', 'stg_settings')", rows: []}
    expect:
      rows:
        - {first_at: '2026-11-01 04:00+00', last_at: '2026-11-02 04:59:59.999999+00'}
