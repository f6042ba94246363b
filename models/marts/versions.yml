version: 2

models:
  - name: versions
    description: A row per agent, release and config that any session ever ran.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, version_id]}
    columns:
      - name: workspace
        data_type: text
        description: '{{ doc("workspace") }}'
      - name: version_id
        data_type: text
        description: '{{ doc("version_id") }}'
      - name: agent
        data_type: text
        description: '{{ doc("agent") }}'
      - name: release
        data_type: text
        description: '{{ doc("release") }}'
      - name: config_hash
        data_type: text
        description: '{{ doc("config_hash") }}'
      - name: config
        data_type: jsonb
        description: Its first session's config, prompt included.
      - name: sessions
        data_type: bigint
        description: Its sessions over all time, whatever their status.
      - name: first_seen
        data_type: timestamptz
        description: '{{ doc("first_seen") }}'
      - name: last_seen
        data_type: timestamptz
        description: '{{ doc("last_seen") }}'
