version: 2

macros:
  - name: newest_findings_of
    description: For `cross join`, the request's newest findings of a row's wording and failure mode that meet a condition.
