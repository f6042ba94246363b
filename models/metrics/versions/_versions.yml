version: 2

models:
  - name: lettered_versions
    description: A row per version ever run, with its place in letter order under the agent and test filters.
  - name: pooled_versions
    description: The same with `arm_id`, which is its own id or, under `pool`, that of its config's first version.
  - name: version_sessions
    description: The session measures by version and test, under every session filter but the test.
  - name: version_checks
    description: The check measures in scope by version and procedure, whatever the procedure filter.
  - name: version_totals
    description: A row per version with a session in scope, with its session counts.
  - name: versions_in_scope
    description: The same by `arm_id`. Its agent or release is null if its versions in scope have several.
  - name: version_page
    description: One page of those, in letter order.
  - name: asked_versions
    description: A row per id or letter in `v`, with its `arm_id`, which is null if there is no such version.
  - name: selected_versions
    description: A row per arm to compare, the baseline first.
  - name: version_configs
    description: A row per arm that is on the page or selected, with its first session's config.
  - name: version_costs
    description: The same arms' cost per rated session.
  - name: version_differences
    description: A row per thing that differs among the selected versions, be it agent, release or a config key.
  - name: best_versions
    description: >-
      One row. The `winner` has the highest pass rate among the candidates that are better, or is the baseline if all
      are worse. The `cheapest` is among the baseline and those that hold or are better, if all their costs are whole.
  - name: test_arms
    description: >-
      A row per config of the test, with its sessions, its intended weight and the sessions expected of it. A surplus
      weight has a row too.
  - name: sample_ratio
    description: >-
      One row, the chi-squared test of the arms' sessions against their weights. No row without a test or sessions.
