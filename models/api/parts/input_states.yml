version: 2

models:
  - name: input_states
    description: How the reading of each input that feeds the workspace is going.
    columns:
      - {name: input, data_type: text, description: The model's name.}
      - {name: kind, data_type: text, description: The kind of record that it gives.}
      - {name: source_keeps, data_type: text, description: How long it says that its table keeps rows.}
      - {name: last_read_at, data_type: timestamptz, description: When its recent days were last compared.}
      - {name: last_fully_read_at, data_type: timestamptz, description: When all of its days were last found to agree.}
      - {name: problem, data_type: text, description: "Why it cannot be read, or that it is empty."}
      - {name: advice, data_type: text, description: "Asks for `source_keeps`, once a row has gone without it."}
      - {name: rows, data_type: bigint, description: "Its rows in this workspace, the refused ones among them."}
      - {name: kept, data_type: bigint, description: Its records that stay without a row.}
      - {name: refused, data_type: bigint}
      - {name: refused_rows, data_type: "json[]", description: The newest 20.}
      - {name: refused_rows.key, data_type: text}
      - {name: refused_rows.reason, data_type: text}
      - {name: ignored_columns, data_type: "text[]", description: "Its columns that are no field, and are not read."}
