name: tallymark
version: "0.3.0"
profile: tallymark
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false
  # Otherwise dbt only warns, and leaves out a test whose model is gone.
  warn_error_options: {error: [NodeNotFoundOrDisabled]}

vars:
  # A rate over fewer results than this is thin.
  min_n: 10
  # The least change, in points, that is flagged.
  flag_points: 5
  # Standard normal quantiles: 95% confidence, and 80% power.
  z: 1.96
  z_power: 0.8416212335729143
  # A decision: the fall, in points, that must be ruled out, with the quantile of its one-sided 95% bound; and
  # the chance of a false `worse` that all rows of a comparison share.
  tolerance: 10
  z_one_sided: 1.6448536269514722
  error_budget: 0.05
  sample_ratio_p: 0.001
  # An audited rate needs this many audits among the checker's passes, and among its fails; and one in each release,
  # agent and channel that has this share of the checks.
  min_audits: 5
  must_audit_share: 0.2
  # A longer window's trend is weekly.
  daily_trend_days: 31
  # The lengths of lists.
  top_failing_rules: 2
  top_recent_findings: 5
  top_pattern_sessions: 12
  top_pattern_examples: 3
  top_overrides: 50
  top_versions: 5
  top_reasons: 10
  top_case_sessions: 100
  top_costs: 10
  top_movers: 5
  mover_values: 150
  # The chance of a false mover in each list; and the least growth against the rest that makes one.
  mover_p: 0.02
  mover_growth: 1.05
  # What the cost insights take for a repeated prompt, a low score, a bloated call and a doubtful bill.
  min_prompt_calls: 5
  low_quality: 0.5
  bloat_factor: 2
  suspect_factor: 10
  # A check with only a score is followed at or above this.
  pass_score: 0.5
  # A filter offers at most this many values.
  few_values: 100
  # Alerts: the shares of the budget that are told of, in percent; a week's chance of a false alarm about pass rates;
  # and the attributes whose values a message may name.
  budget_alert_pcts: [80, 100]
  alert_error_budget: 0.01
  alert_attributes: []
  # Your measures whose declared metrics plain dbt should add. `tallymark build` finds them by itself.
  own_measures: []
  # With false, every answer is read from the views alone.
  rollups: true
  # Up to this many groups are counted in bitmaps. For more, it is quicker to read each row.
  most_masks: 100
  # Data tests on the large relations look at this many of the newest days.
  tested_days: 3
  # No setting: what the service and dbt's tests run queries under. A plan then follows from how the SQL is written, and
  # not from statistics, which are missing or wrong just after a load: a join is a hash join, and a lateral or scalar
  # subquery is an index probe.
  planner_settings:
    enable_nestloop: "off"
    enable_mergejoin: "off"
    enable_seqscan: "off"
    jit: "off"
    max_parallel_workers_per_gather: 0
  # No setting: the parameters that endpoints share, for `param` and for the service. An endpoint's own are in its YAML.
  shared_parameters:
    start: {type: text, form: moment, description: ISO 8601 or Unix time. A bare date is that day's first instant}
    end: {type: text, form: moment, description: "ISO 8601 or Unix time. A bare date is that day's last instant. Default: now"}
    window:
      type: text
      values: [24h, 7d, 30d, 90d, 365d, this_month, last_month]
      default: 7d
      description: Back from `end`, if no `start`
    tz: {type: text, form: zone, description: "An IANA time zone. Default: the workspace's"}
    agent: {type: text, description: "Any attribute filters too, as `attr.NAME=VALUE`"}
    release: {type: "text[]"}
    channel: {type: text}
    test: {type: text}
    procedure: {type: text}
    purpose: {type: text}
    model: {type: text}
    provider: {type: text}
    order: {type: text, description: "A metric, such as `pass_rate` or `prior_calls`; `-` first for falling"}
    offset: {type: int, default: 0, min: 0, max: 1000000000, description: The last page's `next_offset`}
    cursor: {type: text, form: cursor_by_time, description: The last page's `next_cursor`}
    attributes: {type: jsonb, form: attributes}
    workspace: {type: text, description: "Default: the token's"}
    # The service works these out from the request.
    endpoint: {type: text}
    now: {type: timestamptz}
    today: {type: date}
    input_hash: {type: text}
    rule_id: {type: text}
    session_id: {type: text}
    call_id: {type: text}
    by: {type: text}
    then_by: {type: text}
    cursor_at: {type: timestamptz}
    cursor_id: {type: text}
    split: {type: "numeric[]"}
    models: {type: jsonb}
  # An endpoint's `takes` lists the shared parameters that it accepts. `scope` there stands for these.
  scope_parameters: [start, end, tz, agent, release, channel, test, attributes]

on-run-start:
  - "{{ prepare_schema() }}"

seeds:
  tallymark:
    +post-hook: "{{ distribute(this, to_all=true) }}"

models:
  tallymark:
    +materialized: view
    staging:
      +post-hook: "{{ follow_routing() }}"
    marts:
      +pre-hook: "{{ route_contract_check() }}"
      +post-hook: "{{ create_routed_view() }}"
      +contract:
        enforced: true
    measures:
      +post-hook: ["{{ create_rollup() }}", "{{ create_routed_view() }}"]
    metrics:
      +materialized: ephemeral
    api:
      +materialized: served
      parts:
        +materialized: ephemeral
    alerts:
      +materialized: served
    worked:
      +materialized: served
    engine:
      +materialized: ephemeral
