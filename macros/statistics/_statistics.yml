version: 2

macros:
  - name: with_evidence
    description: >-
      A select that adds to each row of `rates` what its results are worth as evidence: `a_size` and `b_size` (as many
      independent results), `fewest_cases`, `direction` and `one_sided_p`. The test is Fisher's with no case ids,
      McNemar's for plain pairs, and the exact test of the two together for a mix. The arguments are those of `decided`.
  - name: case_sums
    description: >-
      A select with a row per `row_key`: the sums over its cases that `with_evidence` needs. The arguments are those
      of `decided`.
  - name: couples
    description: The ordered pairs among n results.
  - name: summed_couples
    description: >-
      A select of the couples among the results, the passes and the fails, from a row per case with its `n` and
      `passes`.
  - name: design_effect
    description: How many results of a side are worth one independent result, given how alike one case's results are.
  - name: exact_p
    description: >-
      The chance, if nothing changed, that B has at least this many fails, from the unpaired results of each side and
      the pairs that broke or were fixed. It is never under 1e-296.
  - name: create_exact_tail
    description: Creates the functions behind `exact_p`.
  - name: with_delta_bounds
    description: >-
      A select that adds `least_delta` and `most_delta`, the ends of B's rate less A's as fractions, to the rows of
      `with_evidence`. Each end is a one-sided bound at the quantile `z`.
  - name: wilson_end
    description: One end of Wilson's interval, as a fraction. `n` need not be whole.
  - name: sequential_z
    description: The z that chance exceeds at most `level` of the time, however often the two sides are looked at.
  - name: two_proportion_p
    description: The p-value of the two-sided pooled z-test.
  - name: with_holm_adjustment
    description: A select that adds `p_adjusted`, by Holm's method, to the rows of `tests` that have a `p_value`.
  - name: sessions_needed
    description: The n a side at which a change of `flag_points` from this rate would show four times in five.
  - name: mix_adjusted_delta
    description: An aggregate over strata. B's rate less A's in points, had both sides the same mix of strata.
  - name: chi_squared_p
    description: The chance of a chi-squared statistic at least this large.
  - name: create_chi_squared_tail
    description: Creates the function behind `chi_squared_p`.
