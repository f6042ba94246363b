version: 2

models:
  - name: lettered_versions
    description: A row per version ever run, with its place in letter order under the agent and test filters.
  - name: version_sessions
    description: Sessions per version and test, under every session filter but the test. For the list of tests.
  - name: versions_in_scope
    description: A row per version with a session in scope, with its session counts.
  - name: selected_versions
    description: A row per version to compare, the baseline first, and one more if a name that was asked for is unknown.
  - name: version_configs
    description: A row per listed or selected version, with its first session's config.
  - name: version_rows
    description: A row per version in scope, as the answer lists it, with its cost per session.
  - name: version_checks
    description: Check and session counts in scope per version and procedure, whatever the procedure filter.
  - name: version_rules
    description: Rule counts in scope per selected version and lineage.
  - name: version_cells
    description: A row per compared procedure and rule, with a cell for each selected version against the baseline.
  - name: version_differences
    description: A row per thing that differs among the selected versions, be it agent, release or a config key.
  - name: test_arms
    description: >-
      A row per arm of the test, with its sessions and intended weight. An arm is a config, or a surplus weight.
  - name: sample_ratio
    description: >-
      One row, the chi-squared test of the arms' sessions against their weights. No row without a test or sessions.
