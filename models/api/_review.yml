version: 2

models:
  - name: review_queue
    description: The findings that are neither suppressed nor marked, the largest patterns first.
    config:
      meta:
        takes: [scope, window, procedure, offset]
        includes: echo_columns
        parameters:
          rule: {type: "text[]", description: "Any wording's rule_id: only that pattern's findings"}
          limit: {type: int, default: 20, min: 1, max: 1000}
    columns:
      - {name: total, data_type: bigint}
      - {name: next_offset, data_type: integer}
      - {name: patterns, data_type: "json[]", description: "`rule` does not narrow these."}
      - {name: patterns.procedure_id, data_type: text}
      - {name: patterns.procedure_name, data_type: text}
      - {name: patterns.lineage_id, data_type: text}
      - {name: patterns.rule_id, data_type: text}
      - {name: patterns.name, data_type: text}
      - {name: patterns.kind, data_type: text}
      - {name: patterns.verdict, data_type: text}
      - {name: patterns.findings, data_type: bigint}
      - {name: patterns.unreviewed, data_type: bigint}
      - {name: items, data_type: "json[]"}
      - {name: items.session_id, data_type: text}
      - {name: items.started_at, data_type: timestamptz}
      - {name: items.procedure_id, data_type: text}
      - {name: items.procedure_name, data_type: text}
      - {name: items.lineage_id, data_type: text}
      - {name: items.rule_id, data_type: text, description: "The one that the session ran, which an override names."}
      - {name: items.name, data_type: text}
      - {name: items.text, data_type: text}
      - {name: items.kind, data_type: text}
      - {name: items.status, data_type: text}
      - {name: items.failure_mode, data_type: text}
      - {name: items.reason, data_type: text}
      - {name: items.evidence, data_type: "jsonb[]"}
      - {name: items.verdict, data_type: text}
  - name: audit_queue
    description: The measurable checks that have no audit, in a fixed random order, and without the checker's result.
    config:
      meta:
        takes: [scope, window, procedure, offset]
        includes: echo_columns
        parameters:
          limit: {type: int, default: 20, min: 1, max: 1000}
    columns:
      - {name: next_offset, data_type: integer}
      - {name: items, data_type: "json[]"}
      - {name: items.session_id, data_type: text}
      - {name: items.procedure_id, data_type: text}
      - {name: items.procedure_name, data_type: text}
      - {name: items.started_at, data_type: timestamptz}
      - {name: items.agent, data_type: text}
      - {name: items.release, data_type: release}
      - {name: items.channel, data_type: text}
      - {name: items.case_id, data_type: text}
      - {name: items.attributes, data_type: jsonb}
  - name: preview_verdicts
    description: How many findings each verdict on a pattern, or on one of its failure modes, would suppress or restore.
    config: {meta: {includes: echo_columns, takes: [scope, window, procedure]}}
    columns:
      - {name: targets, data_type: "json[]"}
      - {name: targets.failure_mode, data_type: text, description: Null for the whole pattern.}
      - {name: targets.verdict, data_type: text, description: The verdict in force.}
      - {name: targets.own_verdict, data_type: text, description: The verdict given on this very target.}
      - {name: targets.findings, data_type: bigint, description: "Of all time, suppressed or not."}
      - {name: targets.effects, data_type: "json[]"}
      - {name: targets.effects.verdict, data_type: text, description: Null for a withdrawal.}
      - {name: targets.effects.suppresses, data_type: bigint}
      - {name: targets.effects.restores, data_type: bigint}
      - {name: targets.effects.suppresses_in_window, data_type: bigint}
      - {name: targets.effects.restores_in_window, data_type: bigint}
  - name: list_alerts
    description: The alerts that were raised, newest first.
    config:
      meta:
        takes: [offset]
        parameters:
          limit: {type: int, default: 50, min: 1, max: 1000}
    columns:
      - {name: total, data_type: bigint}
      - {name: next_offset, data_type: integer}
      - {name: webhooks, data_type: bigint, description: How many the workspace has.}
      - {name: items, data_type: "json[]"}
      - {name: items.key, data_type: text}
      - {name: items.alert, data_type: text, description: The name of its dbt model.}
      - {name: items.text, data_type: text}
      - {name: items.link, data_type: text, description: A path of the dashboard.}
      - {name: items.raised_at, data_type: timestamptz}
      - {name: items.delivery, data_type: text, description: "pending, delivered or failed; null with no webhook."}
      - {name: items.failure, data_type: text, description: Why it has not reached a webhook.}
  - name: budget
    description: The spend in the month of `end` against the workspace's budget.
    config: {meta: {takes: [end, tz], window: this_month}}
    columns:
      - {name: month_start, data_type: date}
      - {name: as_of, data_type: timestamptz}
      - {name: budget_usd, data_type: numeric}
      - {name: spent_usd, data_type: numeric}
      - {name: used_pct, data_type: bigint}
      - {name: remaining_usd, data_type: numeric}
      - {name: projected_usd, data_type: numeric, description: A straight line. Null in the month's first day.}
      - {name: projected_pct, data_type: bigint}
      - {name: unpriced_calls, data_type: bigint}
      - {name: partly_priced_calls, data_type: bigint}
      - {name: status, data_type: text, description: "within, at_risk (projected over), near or over."}
