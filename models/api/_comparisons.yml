version: 2

models:
  - name: compare_releases
    description: Release B against release A, with a decision on the whole and on each procedure and rule.
    config:
      meta:
        takes: [scope, window, procedure]
        includes: echo_columns + decision_rows
        parameters: &comparison
          a: {type: text, description: "Default: the last release before `b`"}
          b: {type: text, description: "Default: the last release"}
          same_suite: {type: boolean, description: "Whether they are two runs of one suite. Default: by their cases"}
          <<: &decision
            tolerance: {type: numeric, min: 0, max: 100, description: "The fall, in points, that must be ruled out. Default: 10"}
            sequential: {type: boolean, default: false, description: Decide so that it is safe to look again and again from one `start`}
            allow_missing: {type: boolean, default: false, description: "Excuse cases that are absent or skipped, for a deliberate subset"}
    columns:
      - {name: tolerance, data_type: numeric}
      - {name: sequential, data_type: boolean}
      - {name: releases, data_type: "release[]", description: "Those with a rated check in scope, in order."}
      - {name: a, data_type: release}
      - {name: b, data_type: release}
      - {name: later_release, data_type: release, description: "The last one after B with a session in scope."}
      - {name: ordered_by_sessions, data_type: boolean, description: Whether only their sessions' times put them in order.}
      - {name: same_suite, data_type: boolean, description: Whether they are two runs of one suite.}
      - {name: sessions_a, data_type: bigint}
      - {name: sessions_b, data_type: bigint}
      - {name: cost_a, data_type: session_cost_columns}
      - {name: cost_b, data_type: session_cost_columns}
      - {name: procedures, data_type: "comparison_columns[]"}
      - {name: procedures.procedure_id, data_type: text}
      - {name: procedures.procedure_name, data_type: text}
      - {name: procedures.a, data_type: compared_rate}
      - {name: procedures.a.audit, data_type: audit_objects}
      - {name: procedures.b, data_type: compared_rate}
      - {name: procedures.b.audit, data_type: audit_objects}
      - {name: procedures.mix_adjusted_delta_points, data_type: bigint}
      - {name: procedures.mix_reverses_sign, data_type: boolean}
      - {name: rules, data_type: "rule_rows + comparison_columns[]"}
      - {name: rules.rule_change, data_type: text, description: "new, removed, changed or null."}
      - {name: rules.a_text, data_type: text}
      - {name: rules.a, data_type: compared_rate}
      - {name: rules.b, data_type: compared_rate}
  - name: release_cases
    description: The cases that broke or were fixed from release A to release B, or are flaky or did not run on B.
    config:
      meta:
        takes: [scope, window, procedure]
        includes: echo_columns
        parameters:
          <<: *comparison
          change: {type: text, values: [broke, fixed, flaky, not_run], description: "Default: all, in order"}
          limit: {type: int, default: 50, min: 1, max: 1000}
          cursor: {type: text, form: cursor_by_key, description: The last page's `next_cursor`}
    columns:
      - {name: a, data_type: release}
      - {name: b, data_type: release}
      - {name: total, data_type: bigint}
      - {name: items, data_type: "json[]"}
      - {name: items.case_id, data_type: text}
      - {name: items.change, data_type: text, description: "broke, fixed, flaky or not_run."}
      - {name: items.broken_procedures, data_type: "text[]", description: Those that passed on A and never do on B.}
      - {name: items.cause, data_type: text, description: "Why it did not run: crashed, unrated, skipped or absent."}
      - {name: items.a, data_type: json}
      - {name: items.a.n, data_type: bigint, description: Its measurable sessions.}
      - {name: items.a.passes, data_type: bigint, description: Those that were followed end to end.}
      - {name: items.a.sessions, data_type: "json[]", description: "The rated ones, newest first."}
      - {name: items.a.sessions.session_id, data_type: text}
      - {name: items.a.sessions.started_at, data_type: timestamptz}
      - {name: items.a.sessions.outcome, data_type: text}
      - {name: items.b, data_type: json}
      - {name: items.b.n, data_type: bigint, description: Its measurable sessions.}
      - {name: items.b.passes, data_type: bigint, description: Those that were followed end to end.}
      - {name: items.b.sessions, data_type: "json[]", description: "The rated ones, newest first."}
      - {name: items.b.sessions.session_id, data_type: text}
      - {name: items.b.sessions.started_at, data_type: timestamptz}
      - {name: items.b.sessions.outcome, data_type: text}
      - {name: next_cursor, data_type: text}
  - name: list_cases
    description: Each case across releases, the lowest pass rate first.
    config:
      meta:
        takes: [scope, window, procedure]
        includes: echo_columns
        parameters:
          standing: {type: text, values: [always_passes, always_fails, flaky, changed]}
          limit: {type: int, default: 50, min: 1, max: 1000}
          cursor: {type: text, form: cursor_by_key, description: The last page's `next_cursor`}
    columns:
      - {name: standings, data_type: json, description: "How many cases have each, whatever `standing` is asked for."}
      - {name: standings.always_passes, data_type: bigint}
      - {name: standings.always_fails, data_type: bigint}
      - {name: standings.flaky, data_type: bigint}
      - {name: standings.changed, data_type: bigint}
      - {name: pass_hat_k, data_type: "json[]", description: The chance that k trials of a case all pass.}
      - {name: pass_hat_k.k, data_type: integer}
      - {name: pass_hat_k.pct, data_type: numeric}
      - {name: releases, data_type: "release[]", description: "Those that ran this page's cases, in order."}
      - {name: total, data_type: bigint}
      - {name: items, data_type: "json[]"}
      - {name: items.case_id, data_type: text}
      - {name: items.trials, data_type: bigint, description: Its measurable sessions.}
      - {name: items.followed, data_type: bigint}
      - {name: items.pass_rate, data_type: bigint}
      - {name: items.standing, data_type: text, description: "always_passes, always_fails, flaky or changed."}
      - {name: items.releases, data_type: "json[]", description: In release order.}
      - {name: items.releases.release, data_type: release}
      - {name: items.releases.trials, data_type: bigint}
      - {name: items.releases.followed, data_type: bigint}
      - {name: next_cursor, data_type: text}
  - name: compare_versions
    description: The arms of an A/B test, or any versions, each with a decision against the baseline.
    config:
      meta:
        takes: [scope, window, procedure]
        includes: echo_columns
        parameters:
          <<: *decision
          v: {type: "text[]", description: "Versions to compare, by id or letter, the baseline first"}
          pool: {type: boolean, default: false, description: "Take the versions of one config as one, across releases and agents"}
          limit: {type: int, default: 1000, min: 1, max: 1000, description: How many versions are listed}
          cursor: {type: text, form: cursor_by_key, description: The last page's `next_cursor`}
          split:
            type: "numeric[]"
            form: weights
            description: The test's intended weights, such as 50,50 or 1:2:1, in the order of each config's first letter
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
      - {name: cheapest, data_type: text, description: "By cost per session, of the baseline and those that hold."}
      - {name: procedures, data_type: "version_cells[]"}
      - {name: procedures.procedure_name, data_type: text}
      - {name: rules, data_type: "rule_rows + version_cells[]"}
