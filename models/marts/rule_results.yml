version: 2

models:
  - name: rule_results
    description: A row per rule of each check. For a rate, keep the rows that are rated and not suppressed.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, session_id, procedure_id, rule_id], by_day: true}
    columns:
      - name: workspace
        data_type: text
        description: '{{ doc("workspace") }}'
      - name: session_id
        data_type: text
        description: '{{ doc("session_id") }}'
      - name: procedure_id
        data_type: text
        description: '{{ doc("procedure_id") }}'
      - name: rule_id
        data_type: text
        description: '{{ doc("rule_id") }}'
      - name: lineage_id
        data_type: text
        description: '{{ doc("lineage_id") }}'
      - name: text
        data_type: text
        description: '{{ doc("text") }}'
      - name: kind
        data_type: text
        description: step, never or warning.
      - name: index
        data_type: smallint
        description: The rule's number within its kind, from 1.
      - name: position
        data_type: integer
        description: The rule's place in the check as sent, from 1.
      - name: required
        data_type: boolean
        description: Whether the result marked this step as required.
      - name: status
        data_type: text
        description: What the checker found, such as done, skipped or violated.
      - name: is_suppressed
        data_type: boolean
        description: '{{ doc("is_suppressed") }}'
      - name: is_rated
        data_type: boolean
        description: '{{ doc("is_rated") }}'
      - name: day
        data_type: date
        description: '{{ doc("day") }}'
      - name: started_at
        data_type: timestamptz
        description: '{{ doc("started_at") }}'
      - name: agent
        data_type: text
        description: '{{ doc("agent") }}'
      - name: release
        data_type: text
        description: '{{ doc("release") }}'
      - name: channel
        data_type: text
        description: '{{ doc("channel") }}'
      - name: test
        data_type: text
        description: '{{ doc("test") }}'
      - name: version_id
        data_type: text
        description: '{{ doc("version_id") }}'
      - name: case_id
        data_type: text
        description: '{{ doc("case_id") }}'
      - name: attributes
        data_type: jsonb
        description: '{{ doc("attributes") }}'
