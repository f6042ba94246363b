version: 2

macros:
  - name: decided
    description: >-
      A select that adds `decision` (worse, better, holds or unknown), `delta_interval` and `cases_needed` to each row
      of `rates`. Release comparisons, A/B cells and alerts all decide with it. It reads no parameter, so it works in
      a view.
    arguments:
      - name: rates
        type: string
        description: >-
          A relation with `a_passes`, `a_n`, `b_passes`, `b_n`, `family` and `kind`. The rows of one family share the
          error budget: half goes to the kinds `overall` and `procedure`, 30% to `never` and 20% to `step`. Rows of
          any other kind share all of it. With `cases` it also needs a unique `row_key`.
      - name: cases
        type: optional[string]
        description: >-
          A relation with `row_key` and one case's `a_passes`, `a_n`, `b_passes` and `b_n`, and in `cases` how many
          cases have those counts. They are part of the counts in `rates`; each other result is a case of its own.
      - name: sessions
        type: optional[string]
        description: >-
          For a rate to which one session with no case id can add several results. A relation with `row_key`, `side`
          (a or b), the number of all `sessions` with a result, and the sums over those with no case id of n x (n - 1)
          for their results, passes and fails: `couples`, `pass_couples` and `fail_couples`.
      - name: tolerance
        type: optional[string]
        description: SQL for the fall, in points, that must be ruled out. If null, the var `tolerance`.
      - name: sequential
        type: string
        description: SQL for whether the decision must be safe to look at again and again. Never null.
      - name: error_budget
        type: optional[float]
        description: A family's chance of a false `worse`. By default the var `error_budget`.
      - name: audits
        type: optional[string]
        description: >-
          A relation with `row_key`, `audit_points` (B less A), and each side's `a_audited_rate` and `a_worth_n`. A row
          whose audited rate fell is worse too. These rows share what the rules leave of their half of the budget.
          It needs `cases`, which may have no rows.
  - name: p_threshold
    description: Part of `decided`. The p-value under which a change is beyond chance, for a row's share of the error.
  - name: cases_needed
    description: Part of `decided`. About how many more cases a side would settle an unknown row; null if none would.
  - name: rose_beyond_chance
    description: >-
      Whether B's share of something is above A's by Fisher's test, when `rows` such tests share half of the error
      budget. It is for doubts, which can make a decision unknown but never worse.
