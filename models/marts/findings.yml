version: 2

models:
  - name: findings
    description: A row per rule result that is skipped, out of order, violated or unheeded, suppressed ones included.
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
      - name: status
        data_type: text
        description: skipped, out_of_order, violated or unheeded.
      - name: failure_mode
        data_type: text
        description: The name that the checker gave this way of failing.
      - name: theme
        data_type: text
        description: The theme of the lineage's pattern.
      - name: reason
        data_type: text
        description: The checker's explanation.
      - name: evidence
        data_type: json
        description: A list of turns and quotes.
      - name: verdict
        data_type: text
        description: The failure mode's latest verdict, else the lineage's.
      - name: override_correct
        data_type: boolean
        description: Whether the latest override says that the checker was right. Null without one.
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
