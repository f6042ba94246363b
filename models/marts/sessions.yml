version: 2

models:
  - name: sessions
    description: A row per session, with its outcome after suppression.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, session_id], by_day: true}
    columns:
      - name: workspace
        data_type: text
        description: '{{ doc("workspace") }}'
      - name: session_id
        data_type: text
        description: '{{ doc("session_id") }}'
      - name: day
        data_type: date
        description: '{{ doc("day") }}'
      - name: started_at
        data_type: timestamptz
        description: '{{ doc("started_at") }}'
      - name: ended_at
        data_type: timestamptz
        description: '{{ doc("ended_at") }}'
      - name: status
        data_type: text
        description: open, received, routed, checked, incomplete, excluded or failed.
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
      - name: config_hash
        data_type: text
        description: '{{ doc("config_hash") }}'
      - name: outcome
        data_type: text
        description: The result of its worst rated check. Null if it has none.
      - name: findings
        data_type: bigint
        description: Unsuppressed findings in its rated checks. Null if it has no rated check.
      - name: case_id
        data_type: text
        description: '{{ doc("case_id") }}'
      - name: attributes
        data_type: jsonb
        description: '{{ doc("attributes") }}'
