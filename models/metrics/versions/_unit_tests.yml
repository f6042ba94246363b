version: 2

unit_tests:
  - name: a_version_out_of_scope_keeps_its_own_agent_and_release
    model: selected_versions
    given:
      - input: ref('tallymark', 'versions_in_scope')
        format: sql
        rows: select 'in' as arm_id, 1 as letter_order, 9 as sessions, 'now' as agent, 'now' as release
      - input: ref('tallymark', 'asked_versions')
        format: sql
        rows: select 'out' as arm_id, 2 as place
      - input: ref('tallymark', 'lettered_versions')
        format: sql
        rows: |
          select *, true as is_counted, 'first' as agent, 'first' as release
          from (values ('in', 1), ('out', 28)) as versions (version_id, letter_order)
    expect:
      format: csv
      rows: |
        arm_id,place,label,agent,release
        in,1,A,now,now
        out,2,AB,first,first

  - name: the_best_rate_wins_and_the_cheapest_is_among_those_that_hold
    model: best_versions
    given:
      - input: ref('tallymark', 'selected_versions')
        format: sql
        rows: select place, place as arm_id from generate_series(1, 5) as place
      - input: ref('tallymark', 'decisions')
        format: sql
        rows: |
          select * from (values (2, 'better'), (3, 'better'), (4, 'better'), (5, 'unknown'))
              as decisions (candidate, decision)
      - input: ref('tallymark', 'comparisons')
        format: sql
        rows: |
          select *, 'overall' as kind
          from (values (2, 60, 100), (3, 9, 10), (4, 18, 20), (5, 99, 100)) as rates (candidate, b_passes, b_n)
      - input: ref('tallymark', 'sample_ratio')
        format: sql
        rows: select false as flagged
      - input: ref('tallymark', 'version_costs')
        format: sql
        rows: |
          select *, 0 as unpriced_calls
          from (values (1, 5, 0), (2, 3, 0), (3, 4, 0), (4, 3, 0), (5, 1, 1)) as costs (arm_id, cost_per_session_usd, partly_priced_calls)
    expect:
      format: csv
      rows: |
        winner,cheapest
        3,2

  - name: the_baseline_wins_if_every_other_is_worse
    model: best_versions
    given:
      - input: ref('tallymark', 'selected_versions')
        format: sql
        rows: select place, place as arm_id from generate_series(1, 2) as place
      - input: ref('tallymark', 'decisions')
        format: sql
        rows: select 2 as candidate, 'worse' as decision
      - input: ref('tallymark', 'comparisons')
        format: sql
        rows: select 2 as candidate, 'overall' as kind, 1 as b_passes, 9 as b_n
      - input: ref('tallymark', 'sample_ratio')
        format: sql
        rows: select false as flagged
      - input: ref('tallymark', 'version_costs')
        format: sql
        rows: select 1 as arm_id, 5 as cost_per_session_usd, 1 as unpriced_calls, 1 as partly_priced_calls
    expect:
      format: csv
      rows: |
        winner,cheapest
        1,

  - name: versions_that_began_together_go_by_their_first_sessions
    model: lettered_versions
    overrides:
      vars: {params: {workspace: w, agent: bot}}
    given:
      - input: ref('tallymark', 'stg_version_runs')
        format: sql
        rows: |
          select 'w' as workspace, null as test, '1' as release, '' as config_hash, * from (values
              ('x', 'bot', 1, 's1'), ('x', 'bot', 1, 's3'), ('x', 'bot', 2, 's0'), ('y', 'bot', 1, 's2'), ('z', 'other', 0, 's4')
          ) as runs (version_id, agent, first_at, first_session_id)
    expect:
      format: csv
      rows: |
        version_id,first_session_id,letter_order
        x,s1,1
        y,s2,2
        z,s4,3
