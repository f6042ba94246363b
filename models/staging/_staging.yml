version: 2

models:
  - name: stg_workspaces
    description: A row per workspace.
  - name: stg_settings
    description: A workspace's time zone and budget, if it has sent them.
  - name: stg_changes
    description: The last write of each topic that bears on each quarter of an hour.
  - name: stg_sessions
    description: A row per session.
  - name: stg_configs
    description: Each distinct config, stored once.
  - name: stg_checks
    description: A row per session and procedure, with its rule results as vectors and their tallies.
  - name: stg_wordings
    description: Each procedure, rule id and text, as sessions sent them. The text is null if they sent none.
  - name: stg_findings
    description: A row per rule result that is skipped, out of order, violated or unheeded.
  - name: stg_version_runs
    description: How many sessions ran each version under each test, with the first and the last.
  - name: stg_procedure_runs
    description: How many checks gave each procedure each name, with the first and the last.
  - name: stg_wording_runs
    description: How many results each wording has on each release, with the first and the last.
  - name: stg_releases
    description: A row per release record.
  - name: stg_release_dates
    description: A row per release ever named, with when it arrived and was first rated, pruned sessions included.
  - name: stg_published_procedures
    description: A row per release and procedure that it published.
  - name: stg_published_rules
    description: A row per release and rule that it published.
  - name: stg_published_wordings
    description: A row per rule id and text as published, with the releases that did so.
  - name: stg_accepted_links
    description: The link in force from each rule to its previous rule, and how it was made.
  - name: stg_patterns
    description: The latest name and theme sent under each rule id.
  - name: stg_verdicts
    description: The history of verdicts. One that only repeats the last is left out.
  - name: stg_overrides
    description: The history of overrides. A finding carries the one in force as `override_correct`.
  - name: stg_audits
    description: The history of audits.
  - name: stg_webhooks
    description: A row per webhook, without its URL.
  - name: stg_alerts
    description: Each row that an alert model has returned, as it first read.
  - name: stg_deliveries
    description: A row per alert and webhook. `due_at` is null once it is delivered or given up.
  - name: stg_model_calls
    description: A row per model call or span with usage.
  - name: stg_models
    description: Each model, provider and service tier that a call has named. Empty text stands for none.
  - name: stg_prices
    description: A workspace's own prices, a row per entry and tier.
  - name: stg_model_roles
    description: The model that a workspace uses for each role.
  - name: stg_deployment
    description: "One row: the prices and roles from the service's environment."
