version: 2

macros:
  - name: wordings_of
    description: >-
      A select with a row per rule id and text among some rows of `int_wording_mentions`. `releases` must have the order
      of all that they name. A wording that was never run has no lineage.
