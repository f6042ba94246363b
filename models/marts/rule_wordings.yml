version: 2

models:
  - name: rule_wordings
    description: A row per rule id and text that any session ever ran.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, procedure_id, rule_id, text]}
    columns:
      - name: workspace
        data_type: text
        description: '{{ doc("workspace") }}'
      - name: procedure_id
        data_type: text
        description: '{{ doc("procedure_id") }}'
      - name: lineage_id
        data_type: text
        description: '{{ doc("lineage_id") }}'
      - name: rule_id
        data_type: text
        description: '{{ doc("rule_id") }}'
      - name: text
        data_type: text
        description: '{{ doc("text") }}'
      - name: from_release
        data_type: text
        description: The first release that published it, else the first that a session ran it on.
      - name: first_seen
        data_type: timestamptz
        description: '{{ doc("first_seen") }}'
      - name: first_session_id
        data_type: text
        description: The first session that ran it.
      - name: last_seen
        data_type: timestamptz
        description: '{{ doc("last_seen") }}'
      - name: last_session_id
        data_type: text
        description: The newest session that ran it.
      - name: results
        data_type: bigint
        description: Its results over all time, suppressed ones included.
