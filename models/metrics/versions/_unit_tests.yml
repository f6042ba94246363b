version: 2

unit_tests:
  - name: an_arm_has_what_its_versions_in_scope_share
    model: version_arms
    given:
      - input: ref('tallymark', 'member_sessions')
        format: sql
        rows: |
          select member, 9 as sessions, 8 as rated_sessions, 7 as followed_sessions, 0 as first_at, 0 as last_at
          from unnest(array['second', 'third']) as member
      - input: ref('tallymark', 'pooled_versions')
        format: sql
        rows: |
          select *, 1 as letter_order, true as is_counted, '' as config_hash, '' as first_session_id from (values
              ('first', 'first', 'old', '1'), ('second', 'first', 'new', '2'), ('third', 'first', 'new', '3'),
              ('out of scope', 'out of scope', 'old', '4')
          ) as versions (version_id, arm_id, agent, release)
    expect:
      format: csv
      rows: |
        arm_id,sessions,agent,release
        first,18,new,
        out of scope,0,old,4

  - name: the_best_rate_wins_and_the_cheapest_is_among_those_that_hold
    model: best_versions
    given:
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
      - input: ref('tallymark', 'shown_versions')
        format: sql
        rows: |
          select *, arm_id as place, 0 as unpriced_calls
          from (values (1, 5, 0), (2, 3, 0), (3, 4, 0), (4, 3, 0), (5, 1, 1)) as costs (arm_id, cost_per_session_usd, partly_priced_calls)
    expect:
      format: csv
      rows: |
        winner,cheapest
        3,2

  - name: the_baseline_wins_if_every_other_is_worse
    model: best_versions
    given:
      - input: ref('tallymark', 'decisions')
        format: sql
        rows: select 2 as candidate, 'worse' as decision
      - input: ref('tallymark', 'comparisons')
        format: sql
        rows: select 2 as candidate, 'overall' as kind, 1 as b_passes, 9 as b_n
      - input: ref('tallymark', 'sample_ratio')
        format: sql
        rows: select false as flagged
      - input: ref('tallymark', 'shown_versions')
        format: sql
        rows: |
          select place, place as arm_id, 5 as cost_per_session_usd, 1 as unpriced_calls, 1 as partly_priced_calls
          from generate_series(1, 2) as place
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
              ('x', 'bot', 1, 's1'), ('x', 'bot', 1, 's3'), ('x', 'bot', 2, 's0'), ('y', 'bot', 1, 's2'), ('z', 'other', 0, 's4'),
              ('y', 'other', 0, 's5')
          ) as runs (version_id, agent, first_at, first_session_id)
    expect:
      format: csv
      rows: |
        version_id,first_session_id,letter_order
        x,s1,1
        y,s2,2
        z,s4,3

  - name: a_label_of_two_letters_names_its_version
    model: asked_versions
    overrides:
      macros: {param: "array['AB']"}
    given:
      - input: ref('tallymark', 'pooled_versions')
        format: sql
        rows: |
          select letter_order, 'v' || letter_order as version_id, 'v' || letter_order as arm_id, true as is_counted
          from generate_series(1, 30) as letter_order
    expect:
      rows: [{name: AB, arm_id: v28}]

  - name: a_silent_config_keeps_its_weight
    model: test_arms
    overrides:
      vars: {params: {test: t, split: [1, 2, 3, 4]}}
    given:
      - input: ref('tallymark', 'version_arms')
        format: sql
        rows: |
          select *, 'config ' || letter_order as config_hash
          from (values (1, 30, true), (2, 0, true), (3, 70, true), (4, 0, false)) as arms (letter_order, sessions, is_counted)
    expect:
      rows:
        - {config_hash: config 1, sessions: 30, weight: 1}
        - {config_hash: config 2, sessions: 0, weight: 2}
        - {config_hash: config 3, sessions: 70, weight: 3}
        - {config_hash: null, sessions: 0, weight: 4}
