version: 2

models:
  - name: releases
    description: A row per release of the workspace, with its place in release order.
  - name: rated_releases
    description: A row per release with a rated check in scope.
  - name: compared_releases
    description: Two rows, the releases A and B of a comparison, as asked or by default. Either release may be null.
  - name: side_totals
    description: A row per side, with its rated sessions and their cost per session.
  - name: side_wordings
    description: A row per side and lineage, with the wording that the side's release has.
  - name: rule_changes
    description: A row per lineage that either side has, saying whether it is new, removed or changed.
  - name: procedure_pairs
    description: A row per procedure rated on either side, with both sides' counts and the mix-adjusted delta.
  - name: release_split
    description: A procedure's rules on its last two releases, as one row; none if there is only one release.
  - name: rule_pairs
    description: A row per step and never rule in scope, with both sides' counts.
  - name: release_comparisons
    description: A row per compared procedure and rule, with its flag and statistics, adjusted all together.
  - name: release_checks
    description: The check measures in scope, by release and procedure.
  - name: release_rule_counts
    description: The rule measures in scope, by release and wording, with the lineage.
