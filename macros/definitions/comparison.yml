version: 2

macros:
  - name: is_comparing_versions
    description: Whether the arms of this request are versions. Otherwise they are two releases.
  - name: arm_member
    description: A record's release or version_id, whichever the arms of this request are made of.
  - name: is_in_an_arm
    description: Whether a release or a version_id belongs to an arm that is being compared.
  - name: compared_row_key
    description: One value that names a compared row, to join its cases by.
  - name: summed_by_member
    description: >-
      A select of some columns of a measure, summed by `member` and `by`. With `only_arms`, it leaves out the members
      that are not compared.
  - name: totals_by_side
    description: The aggregates `a_passes`, `a_n`, `b_passes` and `b_n`, where `is_a` tells the sides apart.
  - name: side_sums
    description: Aggregates that add those four up further.
  - name: case_checks
    description: >-
      A subquery of the measurable checks in scope that have a case id. With `since='prior_first_at'`, the prior
      window's too.
  - name: asked_tolerance
    description: The request's `tolerance`, or else the var.
  - name: is_sequential
    description: Whether the request asks for a decision that is safe to look at again and again.
  - name: p_value_allowing_for_cases
    description: >-
      A two-sided p-value for a row of `decided`: the exact test's if it has pairs, and otherwise the pooled z-test's,
      on as many independent results as each side is worth.
