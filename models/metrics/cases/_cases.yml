version: 2

models:
  - name: case_standings
    description: >-
      A row per case with a measurable session in scope. `followed_on` and `unfollowed_on` have the release of each such
      session. It is `flaky` if one release is in both, and `changed` if its results differ only between releases.
  - name: pass_hat_k
    description: A row per k up to the fewest trials of any case, at most 8, with the chance that k trials all pass.
  - name: case_couples
    description: >-
      A row per period and part of `quality_sums` that has a case id, with the ordered pairs among one case's measurable
      checks, its passes and its fails, summed over cases. Checks with no case id are never read.

unit_tests:
  - name: pass_hat_k_is_the_mean_over_cases
    model: pass_hat_k
    given:
      - input: ref('tallymark', 'case_standings')
        format: sql
        rows: select * from (values (3, 3), (4, 3), (4, 1), (4, 1)) as cases (trials, followed)
    # (1 + 3/4 + 1/4 + 1/4) / 4, (1 + 3/6) / 4 and (1 + 1/4) / 4.
    expect:
      rows: [{k: 1, pct: 56.3}, {k: 2, pct: 37.5}, {k: 3, pct: 31.3}]
