version: 2

# Each model here is one answer. Its columns are that answer's fields, from which the OpenAPI document is made. A
# data_type can name the models and macros whose columns an object has; a dotted name is a field further in.
# Where the SQL says `fields('PATH')` or `nested('PATH', ...)`, a line added here adds that column to the answer.
models:
  - name: overview
    description: Tiles against the prior window, the trend, and a scoreboard of procedures.
    config: {meta: {includes: echo_columns, takes: [scope, window, procedure]}}
    columns:
      - {name: tiles, data_type: tiles}
      - {name: trend, data_type: trend}
      - {name: scoreboard, data_type: "scoreboard[]"}
      - {name: scoreboard.top_failing_rules, data_type: "json[]"}
      - {name: scoreboard.top_failing_rules.rule_id, data_type: text}
      - {name: scoreboard.top_failing_rules.text, data_type: text}
      - {name: scoreboard.top_failing_rules.n, data_type: bigint}
      - {name: scoreboard.top_failing_rules.fails, data_type: bigint}
      - {name: scoreboard.top_failing_rules.fail_rate, data_type: bigint}
      - {name: scoreboard.audit, data_type: audit_objects}
  - name: procedure
    description: One procedure's rules, release split, warning signs and patterns.
    config: {meta: {includes: echo_columns, takes: [scope, window, procedure]}}
    columns:
      - {name: procedure_id, data_type: text}
      - {name: procedure_name, data_type: text}
      - {name: tiles, data_type: tiles}
      - {name: trend, data_type: trend}
      - {name: audit, data_type: audit_objects}
      - {name: rules, data_type: "rule_rows + ladder[]"}
      - {name: release_split, data_type: release_split}
      - {name: warning_impact, data_type: "warning_impact[]"}
      - {name: themes, data_type: "themes[]"}
      - {name: themes.patterns, data_type: "pattern_rows[]"}
  - name: rule
    description: One rule through all its wordings, by release and by agent.
    config:
      meta:
        takes: [scope, window, procedure, offset]
        includes: echo_columns + rule_rows
        parameters:
          limit: {type: int, min: 1, max: 1000, description: "How many `overrides`. Default: 50"}
    columns:
      - {name: verdict, data_type: text, description: The verdict in force on the whole lineage.}
      - {name: pattern, data_type: json, description: "As it was sent, whatever the window."}
      - {name: pattern.name, data_type: text}
      - {name: pattern.theme, data_type: text}
      - {name: pattern.verdict, data_type: text}
      - {name: wordings, data_type: "json[]"}
      - {name: wordings.rule_id, data_type: text}
      - {name: wordings.text, data_type: text}
      - {name: wordings.from_release, data_type: release}
      - {name: wordings.first_seen, data_type: timestamptz}
      - {name: wordings.last_seen, data_type: timestamptz}
      - {name: wordings.results, data_type: bigint}
      - {name: links, data_type: "json[]"}
      - {name: links.rule_id, data_type: text}
      - {name: links.previous_rule_id, data_type: text}
      - {name: links.source, data_type: text}
      - {name: links.release, data_type: release}
      - {name: links.similarity, data_type: numeric}
      - {name: overall, data_type: rule_rate_columns}
      - {name: releases, data_type: "rule_rate_columns[]"}
      - {name: releases.release, data_type: release}
      - {name: agents, data_type: "rule_rate_columns[]"}
      - {name: agents.agent, data_type: text}
      - {name: patterns, data_type: "pattern_rows[]"}
      - {name: recent_findings, data_type: "json[]"}
      - {name: recent_findings.session_id, data_type: text}
      - {name: recent_findings.rule_id, data_type: text}
      - {name: recent_findings.override_correct, data_type: boolean}
      - {name: recent_findings.status, data_type: text}
      - {name: recent_findings.reason, data_type: text}
      - {name: recent_findings.failure_mode, data_type: text}
      - {name: recent_findings.started_at, data_type: timestamptz}
      - {name: recent_findings.evidence, data_type: "jsonb[]"}
      - {name: verdicts, data_type: "signature_columns[]"}
      - {name: verdicts.rule_id, data_type: text}
      - {name: verdicts.failure_mode, data_type: text}
      - {name: verdicts.verdict, data_type: text}
      - {name: verdicts.in_force, data_type: boolean}
      - {name: overrides, data_type: "signature_columns[]", description: The newest 50.}
      - {name: overrides.session_id, data_type: text}
      - {name: overrides.rule_id, data_type: text}
      - {name: overrides.correct, data_type: boolean}
      - {name: overrides.in_force, data_type: boolean}
      - {name: overrides_total, data_type: bigint}
      - {name: next_offset, data_type: integer, description: For the next page of overrides.}
  - name: report
    description: Every pattern by procedure and theme, with example quotes.
    config: {meta: {includes: echo_columns, takes: [scope, window, procedure]}}
    columns:
      - {name: headline, data_type: quality_metrics}
      - {name: procedures, data_type: "theme_rows[]"}
      - {name: procedures.procedure_name, data_type: text}
  - name: quality_breakdown
    description: Every quality metric, by one or two dimensions, attributes or times.
    config:
      meta:
        takes: [scope, window, procedure, order]
        includes: echo_columns
        parameters:
          limit: {type: int, default: 50, min: 1, max: 10000, description: Further rows are summed in `others`. It never cuts times}
          by:
            type: text
            form: dimensions
            required: true
            values: [agent, release, channel, test, version, day, week, month, procedure]
            description: A dimension, a time, or `attr.NAME`
          offset: {type: int, min: 0, max: 1000000000, description: "With this or `order`, `limit` cuts a page of all rows, and `others` is null"}
    columns:
      - {name: by, data_type: "text[]"}
      - {name: total, data_type: quality_metrics}
      - {name: total.prior, data_type: quality_metrics}
      - {name: total.contribution_points, data_type: numeric}
      - {name: rows, data_type: "quality_metrics[]"}
      - {name: rows.key, data_type: jsonb}
      - {name: rows.prior, data_type: quality_metrics}
      - name: rows.contribution_points
        data_type: numeric
        description: "The row's part in the change of the total's pass rate."
      - {name: others, data_type: quality_metrics}
      - {name: others.prior, data_type: quality_metrics}
      - {name: others.contribution_points, data_type: numeric}
      - {name: rows_total, data_type: bigint, description: Null without `order` or `offset`.}
      - {name: next_offset, data_type: integer}
  - name: movers
    description: Which parts of the traffic explain how the window differs from the prior one.
    config: {meta: {takes: [scope, window, procedure, purpose, provider, model]}}
    columns:
      - {name: filters, data_type: echo_window}
      - {name: quality, data_type: "quality_movers[]"}
      - {name: quality.value, data_type: release}
      - {name: quality.prior, data_type: json}
      - {name: quality.prior.measurable_checks, data_type: bigint}
      - {name: quality.prior.pass_rate, data_type: bigint}
      - {name: spend, data_type: "spend_movers[]"}
      - {name: spend.value, data_type: release}
      - {name: spend.prior, data_type: json}
      - {name: spend.prior.calls, data_type: bigint}
      - {name: spend.prior.cost_usd, data_type: numeric}
      - {name: spend.prior.unpriced_calls, data_type: bigint}
      - {name: spend.prior.partly_priced_calls, data_type: bigint}
      - {name: spend.prior.tokens_per_call, data_type: bigint}
      - {name: spend.prior.cache_hit_pct, data_type: bigint}
      - {name: spend_change, data_type: spend_change}
      - {name: quality_searched, data_type: "text[]", description: "What was searched: nothing, if a window has no measurable check."}
      - {name: spend_searched, data_type: "text[]", description: "The same, if a window has no known cost."}
  - name: list_sessions
    description: The sessions behind a number, newest first.
    config:
      meta:
        takes: [scope, window, procedure, cursor]
        includes: echo_columns
        parameters:
          status: {type: "text[]", values: [open, received, routed, checked, incomplete, excluded, failed, unrated]}
          outcome: {type: "text[]", values: [followed, partial, deviated, not_measurable]}
          rule: {type: "text[]", description: "Any wording's rule_id: sessions with a result for its lineage"}
          rule_status:
            type: "text[]"
            values: [done, skipped, out_of_order, not_reached, not_applicable, ok, violated, present, unheeded, absent]
          failure_mode: {type: text}
          suppressed: {type: boolean, values: ["true"], description: Look among suppressed findings instead}
          version: {type: text, description: A version's id or letter}
          config_hash: {type: text}
          case_id: {type: text}
          count: {type: boolean, default: false, description: "Give the `total` of a large search too, which takes longer"}
          limit: {type: int, default: 50, min: 1, max: 1000}
    columns:
      - name: total
        data_type: bigint
        description: "Null where a search finds more than 1,000 without `count`, or on its later pages."
      - {name: items, data_type: "session_columns[]"}
      - {name: items.result, data_type: text}
      - {name: items.findings, data_type: bigint}
      - {name: next_cursor, data_type: text}
  - name: get_session
    description: One session, with its checks and model calls.
    config: {meta: {includes: session_columns}}
    columns:
      - {name: config, data_type: jsonb}
      - {name: result, data_type: text}
      - {name: findings, data_type: bigint}
      - {name: checks, data_type: "json[]"}
      - {name: checks.procedure_id, data_type: text}
      - {name: checks.procedure_name, data_type: text}
      - {name: checks.excluded_reason, data_type: text}
      - {name: checks.result, data_type: text}
      - {name: checks.checked_result, data_type: text}
      - {name: checks.applicable, data_type: boolean}
      - {name: checks.goal_reached, data_type: boolean}
      - {name: checks.score, data_type: numeric}
      - {name: checks.audits, data_type: "signature_columns[]"}
      - {name: checks.audits.passed, data_type: boolean}
      - {name: checks.audits.in_force, data_type: boolean}
      - {name: checks.rules, data_type: "json[]"}
      - {name: checks.rules.rule_id, data_type: text}
      - {name: checks.rules.lineage_id, data_type: text}
      - {name: checks.rules.text, data_type: text}
      - {name: checks.rules.kind, data_type: text}
      - {name: checks.rules.status, data_type: text}
      - {name: checks.rules.reason, data_type: text}
      - {name: checks.rules.failure_mode, data_type: text}
      - {name: checks.rules.verdict, data_type: text}
      - {name: checks.rules.index, data_type: integer}
      - {name: checks.rules.required, data_type: boolean}
      - {name: checks.rules.suppressed, data_type: boolean}
      - {name: checks.rules.override_correct, data_type: boolean}
      - {name: checks.rules.overrides, data_type: "signature_columns[]"}
      - {name: checks.rules.overrides.correct, data_type: boolean}
      - {name: checks.rules.overrides.in_force, data_type: boolean}
      - {name: checks.rules.verdicts, data_type: "signature_columns[]"}
      - {name: checks.rules.verdicts.failure_mode, data_type: text}
      - {name: checks.rules.verdicts.verdict, data_type: text}
      - {name: checks.rules.verdicts.in_force, data_type: boolean}
      - {name: checks.rules.evidence, data_type: "jsonb[]"}
      - {name: model_calls, data_type: bigint}
      - {name: cost_usd, data_type: numeric}
      - {name: unpriced_calls, data_type: bigint}
      - {name: partly_priced_calls, data_type: bigint}
      - name: calls
        data_type: "call_columns[]"
        description: "The first 1,000. The list of model calls pages through all of them."
