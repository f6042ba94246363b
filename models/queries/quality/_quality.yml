version: 2

models:
  - name: current_tiles
    description: One row, the window's tile set.
  - name: prior_tiles
    description: One row, the prior window's tile set.
  - name: tiles
    description: One row, with both tile sets and the changes between them.
  - name: trend
    description: One row, with outcomes per day or week and the first session of each release.
  - name: scoreboard
    description: A row per procedure with a rated check in the window or the prior one. For the overview.
  - name: wordings
    description: A row per wording that was ever run, under the procedure filter.
  - name: current_rules
    description: A row per lineage, as the newest session that ran it had it, with its place in rule order.
  - name: rule_rows
    description: A row per lineage, with the columns that begin every rule row, its wording history among them.
  - name: rule_counts
    description: A row per lineage with a result in scope, with its rule counts.
  - name: ladder
    description: A row per lineage with a result in scope, with its rates and findings. For the procedure's answer.
  - name: warning_impact
    description: A row per warning sign in scope, with the procedure's pass rate when it is present and absent.
  - name: newest_findings
    description: The newest few unsuppressed findings in scope of each wording and failure mode. For examples.
  - name: pattern_examples
    description: A row per pattern and sub-pattern, with its newest sessions and distinct quotes.
  - name: pattern_rows
    description: A row per lineage with a finding in scope, with its name, theme, verdict and sub-patterns.
  - name: themes
    description: A row per procedure with a finding in scope, with its patterns grouped by theme.
  - name: asked_rule
    description: The lineage of the rule that the request names. No row if there is no such rule.
  - name: asked_rule_counts
    description: That lineage's rule counts in scope, in one row overall, one per release and one per agent.
