version: 2

models:
  - name: decision_rows
    description: A row per candidate, with its decision as an answer gives it.
    columns:
      - {name: decision, data_type: text, description: "worse, better, holds or unknown."}
      - {name: reasons, data_type: "text[]"}
      - {name: overall, data_type: comparison_columns, description: The pass rate of all checks.}
      - {name: overall.a, data_type: compared_rate}
      - {name: overall.b, data_type: compared_rate}
      - {name: overall.cases_needed, data_type: bigint, description: About how many more cases a side would settle it.}
      - {name: overall.paired_cases, data_type: bigint}
      - {name: overall.broke, data_type: bigint}
      - {name: overall.fixed, data_type: bigint}
      - {name: overall.flaky, data_type: bigint}
      - {name: overall.not_run, data_type: bigint, description: Cases that passed on A and have no result on B.}
  - name: release_split
    description: A procedure's rules on its last two releases, as one row; none if there is only one release.
    columns:
      - {name: a, data_type: release}
      - {name: b, data_type: release}
      - {name: rules, data_type: "comparison_columns[]"}
      - {name: rules.rule_id, data_type: text}
      - {name: rules.text, data_type: text}
      - {name: rules.a_n, data_type: bigint}
      - {name: rules.a_pass_rate, data_type: bigint}
      - {name: rules.b_n, data_type: bigint}
      - {name: rules.b_pass_rate, data_type: bigint}
  - name: version_rows
    description: A row per version, or pool of versions, that is on the page or selected. The columns here are the fields of its `version`.
    columns:
      - {name: id, data_type: text}
      - {name: label, data_type: text}
      - {name: version_ids, data_type: "text[]", description: The versions in scope that it stands for.}
      - {name: agent, data_type: text}
      - {name: release, data_type: release}
      - {name: config_hash, data_type: text}
      - {name: config, data_type: jsonb}
      - {name: prompt, data_type: json}
      - {name: sessions, data_type: bigint}
      - {name: checked, data_type: bigint}
      - {name: first_at, data_type: timestamptz}
      - {name: last_at, data_type: timestamptz}
      - {name: cost_per_session_usd, data_type: numeric}
      - {name: cost_per_followed_usd, data_type: numeric}
      - {name: unpriced_calls, data_type: bigint}
      - {name: partly_priced_calls, data_type: bigint}
      - {name: letter_order, data_type: bigint}
  - name: version_cells
    description: A row per compared procedure and rule, with a cell for each selected version.
    columns:
      - {name: procedure_id, data_type: text}
      - {name: cells, data_type: "rule_rate_columns + comparison_columns[]"}
      - {name: cells.version, data_type: text}
      - {name: cells.label, data_type: text}
      - {name: cells.mean_score, data_type: numeric}
      - {name: cells.triggered, data_type: bigint}
      - {name: cells.goal_n, data_type: bigint}
      - {name: cells.goal_rate, data_type: bigint}
