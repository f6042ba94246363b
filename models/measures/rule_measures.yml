version: 2

models:
  - name: rule_measures
    description: A row per rule result of a rated check. A rule's pass rate is `sum(passes) / sum(passes + fails)`.
    config:
      meta: {time: started_at, keys: [procedure_id, wording_key]}
    columns:
      - {name: wording_key, description: "Stands for its procedure, rule id and text."}
      - name: results
        data_type: integer
        description: 1 unless it is suppressed. A suppressed result has 0 in every count but the next.
      - name: suppressed
        data_type: integer
        description: 1 if it is a suppressed finding.
      - name: passes
        data_type: integer
        description: 1 if it is done or ok.
      - name: fails
        data_type: integer
        description: 1 if it is skipped, out of order or violated.
      - name: skipped
        data_type: integer
        description: 1 if it is skipped.
      - name: not_counted
        data_type: integer
        description: 1 if it was not reached or does not apply.
      - name: present
        data_type: integer
        description: 1 if it is a warning sign that was present, heeded or not.
      - name: absent
        data_type: integer
        description: 1 if it is a warning sign that was absent.
      - name: present_measurable
        data_type: integer
        description: 1 if the sign was present and the check is measurable.
      - name: present_followed
        data_type: integer
        description: 1 if the sign was present and the check is followed.
      - name: absent_measurable
        data_type: integer
        description: 1 if the sign was absent and the check is measurable.
      - name: absent_followed
        data_type: integer
        description: 1 if the sign was absent and the check is followed.
      - name: last_at
        data_type: timestamptz
        description: Its session's start.
        config: {meta: {aggregate: latest}}
