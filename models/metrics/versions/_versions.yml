version: 2

models:
  - name: lettered_versions
    description: A row per version ever run, with its place in letter order under the agent and test filters.
  - name: pooled_versions
    description: The same with `arm_id`, which is its own id or, under `pool`, that of its config's first version.
  - name: version_arms
    description: >-
      A row per `arm_id`, with its sessions in scope. Its agent or release is null if those have several, and is its
      first version's if there are none.
  - name: version_page
    description: One page of those with a session in scope, in letter order.
  - name: asked_versions
    description: A row per id or letter in `v`, with its `arm_id`, which is null if there is no such version.
  - name: selected_versions
    description: A row per arm to compare, the baseline first.
  - name: shown_versions
    description: >-
      A row per arm that is on the page or selected, with its label, its first session's config and its cost per rated
      session.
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
