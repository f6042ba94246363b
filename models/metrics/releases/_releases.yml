version: 2

models:
  - name: releases
    description: The releases that ran during the window or are asked for, with their order among themselves.
  - name: rated_releases
    description: A row per release with a rated check in scope.
  - name: compared_releases
    description: Two rows, A at place 1 and B at place 2, as asked or by default. Either release may be null.
  - name: release_costs
    description: A row each for A and B, with its rated sessions, and their cost per session as an object.
  - name: release_wordings
    description: A row per compared release and lineage, with the wording that it published, or else ran last.
  - name: rule_changes
    description: >-
      A row per current rule, as B words it, else A, else its newest session; and whether it is new, removed or changed.
  - name: mix_adjusted_deltas
    description: A row per procedure, with B's pass rate less A's on the same mix of agents and channels.
