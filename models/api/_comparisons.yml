version: 2

models:
  - name: compare_releases
    description: Release B against release A, with a decision on the whole and on each procedure and rule.
    config: {meta: {includes: echo_columns + decision_rows}}
    columns:
      - {name: tolerance, data_type: numeric}
      - {name: sequential, data_type: boolean}
      - {name: releases, data_type: "release[]", description: "Those with a rated check in scope, in order."}
      - {name: a, data_type: release}
      - {name: b, data_type: release}
      - {name: later_release, data_type: release, description: "The last one after B with a session in scope."}
      - {name: sessions_a, data_type: bigint}
      - {name: sessions_b, data_type: bigint}
      - {name: cost_a, data_type: session_cost_columns}
      - {name: cost_a.partly_priced_calls, data_type: bigint}
      - {name: cost_b, data_type: session_cost_columns}
      - {name: cost_b.partly_priced_calls, data_type: bigint}
      - {name: procedures, data_type: "comparison_columns[]"}
      - {name: procedures.procedure_id, data_type: text}
      - {name: procedures.procedure_name, data_type: text}
      - {name: procedures.a, data_type: compared_rate}
      - {name: procedures.b, data_type: compared_rate}
      - {name: procedures.mix_adjusted_delta_points, data_type: bigint}
      - {name: procedures.mix_reverses_sign, data_type: boolean}
      - {name: rules, data_type: "rule_rows + comparison_columns[]"}
      - {name: rules.rule_change, data_type: text, description: "new, removed, changed or null."}
      - {name: rules.a_text, data_type: text}
      - {name: rules.a, data_type: compared_rate}
      - {name: rules.b, data_type: compared_rate}
  - name: release_cases
    description: The cases that broke or were fixed from release A to release B, or are flaky on B.
    config: {meta: {includes: echo_columns}}
    columns:
      - {name: a, data_type: release}
      - {name: b, data_type: release}
      - {name: total, data_type: bigint}
      - {name: items, data_type: "json[]"}
      - {name: items.case_id, data_type: text}
      - {name: items.change, data_type: text, description: "broke, fixed or flaky."}
      - {name: items.a, data_type: case_sides}
      - {name: items.b, data_type: case_sides}
      - {name: next_cursor, data_type: text}
  - name: compare_versions
    description: The arms of an A/B test, or any versions, each with a decision against the baseline.
    config: {meta: {includes: echo_columns}}
    columns:
      - {name: tolerance, data_type: numeric}
      - {name: sequential, data_type: boolean}
      - {name: versions, data_type: "version_rows[]", description: "One page of those in scope, in letter order."}
      - {name: versions_total, data_type: bigint}
      - {name: next_cursor, data_type: text}
      - {name: tests, data_type: "json[]"}
      - {name: tests.name, data_type: text}
      - {name: tests.sessions, data_type: bigint}
      - {name: untagged, data_type: bigint}
      - {name: selected, data_type: "text[]"}
      - {name: baseline, data_type: text}
      - {name: compared, data_type: "version_rows[]", description: "The selected ones, the baseline first."}
      - {name: differs, data_type: "text[]"}
      - {name: sample_ratio, data_type: json}
      - {name: sample_ratio.chi_squared, data_type: numeric}
      - {name: sample_ratio.degrees_of_freedom, data_type: bigint}
      - {name: sample_ratio.p_value, data_type: float8}
      - {name: sample_ratio.flagged, data_type: boolean}
      - {name: sample_ratio.arms, data_type: "json[]", description: "The first 1,000."}
      - {name: sample_ratio.arms.config_hash, data_type: text}
      - {name: sample_ratio.arms.label, data_type: text}
      - {name: sample_ratio.arms.sessions, data_type: bigint}
      - {name: sample_ratio.arms.weight, data_type: numeric}
      - {name: sample_ratio.arms.expected, data_type: numeric}
      - {name: decisions, data_type: "decision_rows[]"}
      - {name: decisions.version, data_type: text}
      - {name: decisions.label, data_type: text}
      - {name: winner, data_type: text, description: "The best version that is better, or the baseline if all are worse."}
      - {name: procedures, data_type: "version_cells[]"}
      - {name: procedures.procedure_name, data_type: text}
      - {name: rules, data_type: "rule_rows + version_cells[]"}
