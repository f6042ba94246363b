version: 2

models:
  - name: finding_measures
    description: A row per finding of a rated check.
    config:
      meta: {time: started_at, keys: [procedure_id, wording_key, failure_mode]}
    columns:
      - {name: wording_key, description: "Stands for its procedure, rule id and text."}
      - name: findings
        data_type: integer
        description: 1 unless it is suppressed.
      - name: violations
        data_type: integer
        description: 1 if it is also a never rule's violation.
      - name: suppressed
        data_type: integer
        description: 1 if it is suppressed.
      - name: unreviewed
        data_type: integer
        description: 1 if it is not suppressed and has no override.
      - name: checker_wrong
        data_type: integer
        description: 1 if that verdict suppresses it, and nobody has reviewed it.
      - name: reviewed
        data_type: integer
        description: 1 if it has an override.
      - name: confirmed
        data_type: integer
        description: 1 if its override says that the checker was right.
