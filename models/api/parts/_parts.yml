version: 2

models:
  - name: tile_sets
    description: A row per period, with its quality metrics as one object.
  - name: tiles
    description: One row, with both tile sets and the changes between them.
    columns:
      - {name: current, data_type: quality_metrics}
      - {name: prior, data_type: quality_metrics}
      - {name: delta_points, data_type: json}
      - {name: delta_points.followed_pct, data_type: bigint}
      - {name: delta_points.need_attention_pct, data_type: bigint}
      - {name: delta_points.pass_rate, data_type: bigint}
      - {name: delta_points.goal_rate, data_type: bigint}
      - {name: delta_pct, data_type: json}
      - {name: delta_pct.sessions_checked, data_type: bigint}
      - {name: delta_pct.followed, data_type: bigint}
      - {name: delta_pct.need_attention, data_type: bigint}
      - {name: delta_pct.excluded, data_type: bigint}
      - {name: delta_pct.never_violations, data_type: bigint}
  - name: trend
    description: One row, with outcomes per day or week and the first session of each release.
    columns:
      - {name: bucket, data_type: text, description: day or week.}
      - {name: buckets, data_type: "trend_buckets[]"}
      - {name: buckets.start, data_type: timestamptz}
      - {name: releases, data_type: "json[]"}
      - {name: releases.release, data_type: release}
      - {name: releases.first_session, data_type: timestamptz}
  - name: rule_rows
    description: A row per lineage, with the columns that begin every rule row.
    columns:
      - {name: procedure_id, data_type: text}
      - {name: lineage_id, data_type: text}
      - {name: rule_id, data_type: text}
      - {name: text, data_type: text}
      - {name: kind, data_type: text}
      - {name: index, data_type: integer}
      - {name: wording_history, data_type: "json[]"}
      - {name: wording_history.rule_id, data_type: text}
      - {name: wording_history.text, data_type: text}
      - {name: wording_history.from_release, data_type: release}
      - {name: reworded_in, data_type: release}
      - {name: reviewed, data_type: bigint, description: "Its findings with an override, suppressed or not."}
      - {name: checker_precision, data_type: rate_columns, description: "Of those, the ones marked correct."}
  - name: pattern_rows
    description: A row per pattern, with its rule, sub-patterns and examples.
    columns:
      - {name: procedure_id, data_type: text}
      - {name: lineage_id, data_type: text}
      - {name: name, data_type: text}
      - {name: theme_name, data_type: text}
      - {name: verdict, data_type: text}
      - {name: findings, data_type: bigint}
      - {name: suppressed, data_type: bigint}
      - {name: reviewed, data_type: bigint}
      - {name: confirmed, data_type: bigint}
      - {name: rule, data_type: json}
      - {name: rule.rule_id, data_type: text}
      - {name: rule.kind, data_type: text}
      - {name: rule.text, data_type: text}
      - {name: rule.index, data_type: integer}
      - {name: session_ids, data_type: "text[]"}
      - {name: examples, data_type: "json[]"}
      - {name: examples.quote, data_type: text}
      - {name: examples.session_id, data_type: text}
      - {name: sub_patterns, data_type: "json[]"}
      - {name: sub_patterns.name, data_type: text}
      - {name: sub_patterns.verdict, data_type: text}
      - {name: sub_patterns.findings, data_type: bigint}
      - {name: sub_patterns.suppressed, data_type: bigint}
      - {name: sub_patterns.session_ids, data_type: "text[]"}
      - {name: sub_patterns.examples, data_type: "json[]"}
      - {name: sub_patterns.examples.quote, data_type: text}
      - {name: sub_patterns.examples.session_id, data_type: text}
  - name: theme_rows
    description: A row per procedure with a pattern in scope, with its patterns grouped by theme.
    columns:
      - {name: procedure_id, data_type: text}
      - {name: themes, data_type: "themes[]"}
      - {name: themes.patterns, data_type: "pattern_rows[]"}
