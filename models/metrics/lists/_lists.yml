version: 2

models:
  - name: asked_version
    description: The version that a search names, by its id or its letter.
  - name: asked_wordings
    description: Every wording of the rules that a search names.
  - name: found_sessions
    description: The sessions that a search finds, newest first, up to as many as are counted.
  - name: session_total
    description: One row, with how many sessions the search finds. Null if that is more than are counted.
  - name: call_page
    description: One page of calls and one more, newest first or in the asked order.
  - name: call_total
    description: One row, with how many calls the search finds.
  - name: newest_values
    description: One row, with the time of the last call, and the values among the newest records that the filters offer.

unit_tests:
  # Of a day's 2,001 records, the first is too old.
  - name: only_the_newest_records_give_values
    model: newest_values
    overrides:
      vars: {few_values: 3, params: {workspace: w}}
    given:
      - input: ref('tallymark', 'stg_sessions')
        format: sql
        rows: &records |
          select 'w' as workspace, 1 as day, place as started_at, to_timestamp(place) as called_at,
              age as channel, age as purpose, age as model, age as provider, jsonb_build_object('side', place % 2) as attributes
          from generate_series(1, 2001) as place, lateral (select case place when 1 then 'old' else 'new' end as age) as ages
      - {input: "ref('tallymark', 'int_real_calls')", format: sql, rows: *records}
    expect:
      rows: [{channels: "{new}", purposes: "{new}", attributes: '[{"name":"side","values":["0","1"],"has_more":false}]'}]
