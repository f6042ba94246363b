version: 2

models:
  - name: checks
    description: A row per session and procedure, with the result before and after suppression.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, session_id, procedure_id], by_day: true}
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
      - name: procedure_name
        data_type: text
        description: From the newest session that gave one, else as last published, else the id.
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
      - name: applicable
        data_type: boolean
        description: Whether the procedure applied to the session.
      - name: excluded_reason
        data_type: text
        description: Why the check was left out, if it was.
      - name: goal_reached
        data_type: boolean
        description: Whether the procedure's goal was reached. Null if unknown.
      - name: is_rated
        data_type: boolean
        description: '{{ doc("is_rated") }}'
      - name: checked_result
        data_type: text
        description: The result before suppression.
      - name: result
        data_type: text
        description: followed, partial, deviated or not_measurable. Null if the check has no result.
      - name: findings
        data_type: bigint
        description: Unsuppressed findings in the check.
      - name: suppressed
        data_type: bigint
        description: Suppressed findings in the check.
      - name: score
        data_type: numeric
        description: The score from 0 to 1, if one was sent.
      - name: case_id
        data_type: text
        description: '{{ doc("case_id") }}'
      - name: attributes
        data_type: jsonb
        description: '{{ doc("attributes") }}'
