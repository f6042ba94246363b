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

  # Of 40 sessions, 2 have the attribute `some`, and 32 have one of their own. The calls have just 32 attributes, beside
  # `customer`, which has too many values among the sessions, and `plan`, of which one value is asked for.
  - name: beyond_32_attributes_only_the_common_ones_are_searched
    model: searched_labels
    overrides:
      vars: {mover_values: 3, params: {attributes: {plan: [pro], some: [x, y]}}}
    given:
      - input: ref('tallymark', 'sampled_sessions')
        format: sql
        rows: |
          select 'a' as agent, 'r' as release, place::text as channel, place::text as test, place::text as version_id,
              jsonb_build_object('customer', place % 4, case when place > 38 then 'some' else 'own ' || least(place, 33) end, 'x')
                  - 'own 33' as attributes
          from generate_series(1, 40) as place
      - input: ref('tallymark', 'sampled_calls')
        format: sql
        rows: |
          select 'a' as agent, 'r' as release, 'c' as channel, 't' as test, 'v' as version_id,
              jsonb_build_object('customer', 1, 'plan', 'pro', 'own ' || place, 'x') as attributes
          from generate_series(1, 32) as place
    expect:
      format: csv
      rows: |
        time,are_named,names
        started_at,true,"{agent,attr.some,release}"
        called_at,false,"{attr.customer,attr.plan,channel,test,version_id}"
