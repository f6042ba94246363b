version: 2

models:
  - name: get_workspace
    description: What a workspace holds, and the values that filters can take.
    columns:
      - {name: workspace, data_type: text}
      - {name: sessions, data_type: bigint}
      - {name: last_session_at, data_type: timestamptz}
      - {name: last_call_at, data_type: timestamptz}
      - {name: timezone, data_type: text}
      - {name: monthly_budget_usd, data_type: numeric}
      - {name: agents, data_type: "text[]"}
      - {name: tests, data_type: "text[]"}
      - {name: releases, data_type: "release[]"}
      - {name: channels, data_type: "text[]", description: "Among the newest 2,000 records."}
      - {name: purposes, data_type: "text[]", description: "Among the newest 2,000 records."}
      - {name: models, data_type: "text[]", description: "Among the newest 2,000 records."}
      - {name: providers, data_type: "text[]", description: "Among the newest 2,000 records."}
      - {name: attributes, data_type: "json[]"}
      - {name: attributes.name, data_type: text}
      - {name: attributes.values, data_type: "text[]", description: Its first values.}
      - {name: attributes.has_more, data_type: boolean, description: Whether it has further ones.}
      - {name: inputs, data_type: "input_states[]"}
      - {name: procedures, data_type: "json[]"}
      - {name: procedures.procedure_id, data_type: text}
      - {name: procedures.procedure_name, data_type: text}
      - {name: procedures.last_session_at, data_type: timestamptz}
  - name: list_workspaces
    description: The names of all workspaces.
    columns:
      - {name: workspaces, data_type: "text[]"}
  - name: health
    description: Shows that the build can be read.
