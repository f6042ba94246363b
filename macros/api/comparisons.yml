version: 2

macros:
  - name: unknown_release
    description: For `respond`, the refusal of an `a` or `b` that never existed.
  - name: compared_release
    description: Release A, at place 1, or B, at place 2, as JSON.
  - name: page_by_key
    description: A select of the asked page of `rows`, in the order of their text `sort_key`.
  - name: number_key
    description: A whole number as text that sorts, for a `sort_key`.
  - name: next_key_cursor
    description: The cursor after a page from `page_by_key`. Null on the last page.
  - name: compared_rate
    description: The rate object of side a or b of a row of `comparisons`. Its interval allows for repeated trials.
    config:
      meta:
        columns: {n: bigint, passes: bigint, pass_rate: bigint, interval: "integer[]", thin: boolean, mean_score: numeric}
  - name: comparison_columns
    description: The fields that every compared row has in an answer, from a row of `comparisons`.
    config:
      meta:
        columns:
          decision: text
          delta_points: bigint
          delta_interval: integer[]
          flag: text
          p_value: float8
          p_adjusted: float8
          safety_regression: boolean
          sessions_needed: bigint
