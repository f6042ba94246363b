version: 2

macros:
  - name: with_audited_rate
    description: >-
      Adds the audited pass rate, its interval, the checker's recall, and how many checks the rate is worth. It needs
      the sums of `audit_measures`, `measurable`, `checker_passes`, and `independent_n`, which is what the measurable
      checks count for once repeated trials are allowed for.
  - name: wilson_margin
    description: From a rate to one end of its Wilson interval, with half a count more towards the nearer edge.
  - name: audit_evidence
    description: Part of `decided`. For each row of `audits`, the chance of such a fall in its audited rate.
