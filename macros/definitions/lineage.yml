version: 2

macros:
  - name: as_last_run
    description: The rule of each wording_key in a relation, as the newest session that ran one of them had it, with its `rule_order`.
