version: 2

models:
  - name: verdict_history
    description: Every verdict, with its lineage and whether it is in force on its pattern or failure mode.
  - name: override_history
    description: Every override, with whether it is in force on its finding.
  - name: asked_rule_verdicts
    description: One row, with the verdicts in force on the asked rule.
  - name: verdict_effects
    description: >-
      A row per target (a failure mode, or null for the whole pattern) and verdict that could be given on it, with how
      many findings that would suppress and restore. A null verdict is a withdrawal.
  - name: queued_patterns
    description: A row per pattern with a finding to review, placed by its number of findings.
  - name: queued_findings
    description: One page of the findings to review, by pattern and then newest first.
