version: 2

sources:
  - name: tallymark_raw
    description: Records as they were sent. `tallymark migrate` creates these tables, and only ingest writes to them.
    # A table's `topic` is the one under which `changes` logs its writes. A measure that reads a table with none is
    # never rolled up.
    # A column that several tables share is described once, and named by its anchor after that.
    tables:
      - name: workspaces
        description: A row per workspace.
        columns:
          - &workspace {name: workspace, description: Whose row it is.}
          - &created_at {name: created_at, description: When it was created.}
          - &last_sequence {name: last_sequence, description: The place of the last write.}
      - name: settings
        description: A workspace's time zone and budget, if it has sent them.
        columns:
          - *workspace
          - {name: timezone, description: An IANA name.}
          - {name: monthly_budget_usd, description: The budget for a calendar month.}
      - name: changes
        description: The last write of each topic that bears on each quarter of an hour.
        columns:
          - *workspace
          - {name: topic, description: "What was written, such as sessions, calls or verdicts."}
          - {name: slot, description: The start of a quarter of an hour. Minus infinity is all time.}
          - {name: sequence, description: The place of the last such write among the workspace's writes.}
      - name: sessions
        config: {meta: {topic: sessions}}
        description: A row per session.
        columns:
          - *workspace
          - &session_id {name: session_id, description: "The session's id, as sent."}
          - &day {name: day, description: The UTC day on which the session started.}
          - &started_at {name: started_at, description: When the session started.}
          - {name: ended_at, description: "When it ended, if that was sent."}
          - &config_key {name: config_key, description: A 64-bit hash of the config.}
          - {name: status, description: "Open, received, routed, checked, incomplete, excluded or failed."}
          - &agent {name: agent, description: The agent that ran the session.}
          - &release {name: release, description: A release's number or name.}
          - &channel {name: channel, description: The session's channel.}
          - &test {name: test, description: The A/B test that the session was part of.}
          - &version_id {name: version_id, description: "A hash of agent, release and config hash."}
          - &config_hash {name: config_hash, description: "As sent, or a hash of the config."}
          - &case_id {name: case_id, description: The task or test case that the session ran.}
          - &attributes {name: attributes, description: "The session's attributes, as an object of texts."}
          - {name: import_hash, description: A hash of the first row of a file that it was read from.}
      - name: configs
        config: {meta: {topic: sessions}}
        description: Each distinct config, stored once.
        columns:
          - *workspace
          - *config_key
          - {name: config, description: "The config, as sent."}
      - name: checks
        config: {meta: {topic: sessions}}
        description: A row per session and procedure, with its rule results as vectors and their tallies.
        columns:
          - *workspace
          - *session_id
          - *day
          - *started_at
          - &session_status {name: session_status, description: The session's status.}
          - *agent
          - *release
          - *channel
          - *test
          - *version_id
          - &procedure_id {name: procedure_id, description: The procedure's id.}
          - &applicable {name: applicable, description: Whether the procedure applied to the session.}
          - &excluded_reason {name: excluded_reason, description: "Why the check is excluded, if it is."}
          - {name: goal_reached, description: "Whether the goal was reached, if that is known."}
          - {name: result, description: "The sender's own result, if any."}
          - {name: steps, description: How many step results it has.}
          - {name: never_rules, description: How many results of never rules it has.}
          - {name: skipped, description: How many steps were skipped.}
          - {name: skipped_required, description: How many required steps were skipped.}
          - {name: out_of_order, description: How many steps were out of order.}
          - {name: not_reached, description: How many steps were not reached.}
          - {name: not_applicable, description: How many steps did not apply.}
          - {name: violated, description: How many never rules were violated.}
          - {name: unheeded, description: How many warning signs went unheeded.}
          - {name: statuses, description: A letter for each rule result's status. A capital marks a required step.}
          - {name: wording_keys, description: "Each rule result's wording, in the same order."}
          - {name: indexes, description: "Each rule result's index, in the same order."}
          - &procedure_name {name: procedure_name, description: "The name given to the procedure, if any."}
          - *case_id
          - *attributes
          - {name: score, description: "From 0 to 1, if one was sent."}
          - {name: has_override, description: Whether an override was ever sent for the session.}
          - {name: has_audit, description: Whether it has an audit in force.}
      - name: wordings
        config: {meta: {topic: sessions}}
        description: Each procedure, rule id and text, as sessions sent them. The text is null if they sent none.
        columns:
          - *workspace
          - &wording_key {name: wording_key, description: "A 64-bit hash of procedure, rule id and text."}
          - *procedure_id
          - &rule_id {name: rule_id, description: The rule's id.}
          - &text {name: text, description: "The rule's text, if one was sent."}
      - name: findings
        config: {meta: {topic: sessions}}
        description: A row per rule result that is skipped, out of order, violated or unheeded.
        columns:
          - *workspace
          - *session_id
          - *day
          - *started_at
          - *session_status
          - *agent
          - *release
          - *channel
          - *test
          - *version_id
          - *procedure_id
          - *applicable
          - *excluded_reason
          - *wording_key
          - *rule_id
          - {name: status, description: "Skipped, out_of_order, violated or unheeded."}
          - &required {name: required, description: Whether the step is required.}
          - &failure_mode {name: failure_mode, description: The name of the way in which it failed.}
          - {name: reason, description: The checker's reason.}
          - {name: evidence, description: A list of turns and quotes.}
          - *case_id
          - *attributes
          - {name: override_correct, description: "What the override in force says, if there is one."}
      - name: version_runs
        description: How many sessions ran each version under each test, with the first and the last.
        columns:
          - *workspace
          - &run_key {name: run_key, description: A 64-bit hash of the columns that are counted by.}
          - *version_id
          - *agent
          - *release
          - *config_hash
          - *test
          - &runs {name: runs, description: How many there are.}
          - &first_at {name: first_at, description: The start of the first session.}
          - &first_session_id {name: first_session_id, description: The first session.}
          - &last_at {name: last_at, description: The start of the last session.}
          - &last_session_id {name: last_session_id, description: The last session.}
      - name: procedure_runs
        description: How many checks gave each procedure each name, with the first and the last.
        columns:
          - *workspace
          - *run_key
          - *procedure_id
          - *procedure_name
          - *runs
          - *first_at
          - *first_session_id
          - *last_at
          - *last_session_id
      - name: wording_runs
        description: How many results each wording has on each release, with the first and the last.
        columns:
          - *workspace
          - *run_key
          - *wording_key
          - *release
          - *runs
          - *first_at
          - *first_session_id
          - *last_at
          - *last_session_id
      - name: releases
        description: A row per release record.
        columns:
          - *workspace
          - *release
          - {name: first_sequence, description: The place of the release's first record among the workspace's writes.}
          - &sequence {name: sequence, description: Its place among the workspace's writes.}
          - {name: released_at, description: "When it was released, if that was sent."}
          - {name: has_procedures, description: Whether its record published procedures.}
      - name: release_dates
        description: A row per release ever named, with when it arrived, and its dates among the sessions that were pruned.
        columns:
          - *workspace
          - *release
          - {name: arrival, description: The order in which releases were first named.}
          - {name: first_rated_at, description: Always null.}
          - {name: pruned_first_at, description: The start of its first session among those that were pruned.}
          - {name: pruned_first_rated_at, description: The same for rated sessions.}
      - name: published_procedures
        description: A row per release and procedure that it published.
        columns:
          - *workspace
          - *release
          - *procedure_id
          - *procedure_name
          - *sequence
      - name: published_rules
        description: A row per release and rule that it published.
        columns:
          - *workspace
          - *release
          - &rule_key {name: rule_key, description: A 64-bit hash of procedure and rule id.}
          - *procedure_id
          - *rule_id
          - {name: kind, description: "Step, never or warning."}
          - {name: index, description: "Its place within its kind, from 1."}
          - *required
          - *text
          - &previous_rule_id {name: previous_rule_id, description: The rule that it continues. Null if it is new.}
          - {name: similar_rule_id, description: The rule that it was found to reword.}
          - &similarity {name: similarity, description: "How alike the two texts are, from 0 to 1."}
          - *sequence
      - name: published_wordings
        description: A row per rule id and text as published, with the releases that did so.
        columns:
          - *workspace
          - *procedure_id
          - *rule_id
          - *text
          - {name: releases, description: The releases that published it.}
          - *last_sequence
      - name: accepted_links
        config: {meta: {topic: links}}
        description: The link in force from each rule to its previous rule, and how it was made.
        columns:
          - *workspace
          - *rule_key
          - *procedure_id
          - *rule_id
          - *previous_rule_id
          - {name: source, description: How the link was made.}
          - {name: release, description: "The release that made the link, if one did."}
          - *similarity
      - name: patterns
        config: {meta: {topic: patterns}}
        description: The latest name and theme sent under each rule id.
        columns:
          - *workspace
          - *rule_key
          - *procedure_id
          - *rule_id
          - {name: name, description: The pattern's name.}
          - {name: theme, description: The pattern's theme.}
          - *sequence
      - name: verdicts
        config: {meta: {topic: verdicts}}
        description: The history of verdicts. One that only repeats the last is left out.
        columns:
          - *workspace
          - *sequence
          - *procedure_id
          - *rule_id
          - *failure_mode
          - {name: verdict, description: "Real, acceptable, sop_wrong or checker_wrong. Null withdraws the one before."}
          - &note {name: note, description: The reviewer's note.}
          - &reviewer {name: reviewer, description: Who sent it.}
          - &received_at {name: received_at, description: When it arrived.}
      - name: overrides
        config: {meta: {topic: sessions}}
        description: The history of overrides. One that only repeats the last is left out.
        columns:
          - *workspace
          - *session_id
          - *rule_key
          - *procedure_id
          - *rule_id
          - {name: correct, description: Whether the checker was right. Null withdraws the override before.}
          - *note
          - *reviewer
          - *sequence
          - *received_at
      - name: audits
        config: {meta: {topic: audits}}
        description: The history of audits. One that only repeats the last is left out.
        columns:
          - *workspace
          - *session_id
          - *procedure_id
          - {name: passed, description: Whether the person passed the check. Null withdraws the audit before.}
          - *note
          - *reviewer
          - *sequence
          - *received_at
      - name: webhooks
        description: Where a workspace's alerts are posted. The URLs are secrets.
        columns:
          - *workspace
          - &webhook_id {name: webhook_id, description: The webhook's id.}
          - {name: url, description: Where alerts are posted.}
          - {name: waits_until, description: "After a failure, nothing is posted before this."}
          - *created_at
      - name: alerts
        description: Each row that an alert model has returned, as it first read.
        columns:
          - *workspace
          - &alert_id {name: alert_id, description: A 64-bit hash of the alert's model and key.}
          - {name: alert, description: The model that raised it.}
          - {name: key, description: The model's key for it.}
          - {name: text, description: What it says.}
          - {name: link, description: A path of the dashboard.}
          - {name: timezone, description: The workspace's when it was raised.}
          - {name: raised_at, description: When it was first returned.}
      - name: deliveries
        description: A row per alert and webhook.
        columns:
          - *workspace
          - *webhook_id
          - *alert_id
          - {name: queued_at, description: When it was queued.}
          - {name: due_at, description: The next attempt. Null once it is delivered or given up.}
          - {name: delivered_at, description: When it was delivered.}
          - {name: last_failure, description: Why the last attempt failed.}
      - name: model_calls
        config: {meta: {topic: calls}}
        description: A row per model call or span with usage.
        columns:
          - *workspace
          - {name: call_id, description: "The call's id, as sent."}
          - {name: day, description: The UTC day on which it was made.}
          - {name: called_at, description: When it was made.}
          - {name: input_tokens, description: "Every prompt token, cache reads and writes among them."}
          - {name: output_tokens, description: "Every output token, reasoning among them."}
          - {name: cache_read_tokens, description: The prompt tokens that were read from a cache.}
          - {name: cache_write_tokens, description: The prompt tokens that were written to a cache.}
          - {name: is_shadow, description: Whether it ran beside the real call.}
          - &model {name: model, description: "The model, as sent."}
          - {name: purpose, description: What the call was for.}
          - *session_id
          - {name: input_hash, description: A hash of its system prompt.}
          - {name: cost_usd, description: "Its own cost, if it reported one."}
          - {name: quality_score, description: "From 0 to 1, if one was sent."}
          - {name: latency_ms, description: How long it took.}
          - {name: trace_id, description: "Its trace, if it came as a span."}
          - {name: span_id, description: Its span.}
          - {name: parent_span_id, description: That span's parent.}
          - {name: span_facts, description: "What was worked out from the spans around it, which decides whether it is a real call."}
          - &provider {name: provider, description: Who served it.}
          - &service_tier {name: service_tier, description: "Batch, flex, priority or the like. Null or empty is standard."}
          - {name: is_aggregate, description: Whether it stands for many requests.}
          - {name: requests, description: "How many, if that was sent."}
          - {name: covers_until, description: "The end of the period that it sums up, if it is such a row."}
          - {name: has_calls_beside, description: Whether single calls that it may include are stored too.}
          - {name: import_hash, description: A hash of the row of a file that it was read from.}
          - {name: error, description: "The kind of error, if it failed."}
          - {name: extra_usage, description: "Further counts, by unit."}
          - {name: attributes, description: "Its own attributes, as an object of texts."}
      - name: models
        config: {meta: {topic: calls}}
        description: Each model string that a call has named.
        columns:
          - *workspace
          - *model
          - *provider
          - *service_tier
          - {name: serving_key, description: A 64-bit hash of provider and service tier. 0 if both are empty.}
          - {name: first_day, description: The UTC day of its first call.}
          - {name: last_day, description: The UTC day of its last call.}
          - {name: calls, description: "Its calls, counted only until it is common."}
          - {name: is_common, description: Whether it has so many calls that its prices are matched once for all.}
      - name: prices
        config: {meta: {topic: prices}}
        description: A workspace's own prices, a row per entry and tier.
        columns:
          - *workspace
          - {name: entry_key, description: "A 64-bit hash of model, date and service tier."}
          - {name: above, description: The input tokens above which this tier applies. -1 for the base tier.}
          - *model
          - {name: effective_from, description: Its first UTC day. Minus infinity is always.}
          - {name: input, description: USD per million input tokens.}
          - {name: output, description: USD per million output tokens.}
          - {name: cache_read, description: USD per million tokens read from a cache.}
          - {name: cache_write, description: USD per million tokens written to a cache.}
          - *service_tier
          - {name: extra_prices, description: "Further prices, by unit."}
          - {name: up_to, description: Where the entry's next tier begins.}
      - name: model_roles
        description: The model that a workspace uses for each role.
        columns:
          - *workspace
          - {name: role, description: A purpose.}
          - *model
      - name: deployment
        config: {meta: {topic: deployment}}
        description: "One row: the prices and roles from the service's environment."
        columns:
          - {name: only_row, description: Always true.}
          - {name: model_prices, description: TALLYMARK_MODEL_PRICES.}
          - {name: model_roles, description: TALLYMARK_MODEL_ROLES.}
          - {name: founded_at, description: When the database was made. It tells its backups from another's.}
