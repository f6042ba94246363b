version: 2

sources:
  - name: raw
    schema: tallymark_raw
    description: Records as they were sent. `tallymark migrate` creates these tables, and only ingest writes to them.
    # A table's `topic` is the one under which `changes` logs its writes. A measure that reads a table with none is
    # never rolled up.
    tables:
      - name: workspaces
        description: A row per workspace.
      - name: settings
        description: A workspace's time zone and budget, if it has sent them.
      - name: changes
        description: The last write of each topic that bears on each quarter of an hour.
      - name: sessions
        config: {meta: {topic: sessions}}
        description: A row per session.
      - name: configs
        config: {meta: {topic: sessions}}
        description: Each distinct config, stored once.
      - name: checks
        config: {meta: {topic: sessions}}
        description: A row per session and procedure, with its rule results as vectors and their tallies.
      - name: wordings
        config: {meta: {topic: sessions}}
        description: Each procedure, rule id and text, as sessions sent them. The text is null if they sent none.
      - name: findings
        config: {meta: {topic: sessions}}
        description: A row per rule result that is skipped, out of order, violated or unheeded.
      - name: version_runs
        description: How many sessions ran each version under each test, with the first and the last.
      - name: procedure_runs
        description: How many checks gave each procedure each name, with the first and the last.
      - name: wording_runs
        description: How many results each wording has on each release, with the first and the last.
      - name: releases
        description: A row per release record.
      - name: release_dates
        description: A row per release ever named, with when it arrived and was first rated, pruned sessions included.
      - name: published_procedures
        description: A row per release and procedure that it published.
      - name: published_rules
        description: A row per release and rule that it published.
      - name: published_wordings
        description: A row per rule id and text as published, with the releases that did so.
      - name: accepted_links
        config: {meta: {topic: links}}
        description: The link in force from each rule to its previous rule, and how it was made.
      - name: patterns
        config: {meta: {topic: patterns}}
        description: The latest name and theme sent under each rule id.
      - name: verdicts
        config: {meta: {topic: verdicts}}
        description: The history of verdicts. One that only repeats the last is left out.
      - name: overrides
        config: {meta: {topic: sessions}}
        description: The history of overrides. One that only repeats the last is left out.
      - name: webhooks
        description: Where a workspace's alerts are posted. The URLs are secrets.
      - name: alerts
        description: Each row that an alert model has returned, as it first read.
      - name: deliveries
        description: A row per alert and webhook.
      - name: model_calls
        config: {meta: {topic: calls}}
        description: A row per model call or span with usage.
      - name: models
        config: {meta: {topic: calls}}
        description: Each model string that a call has named.
      - name: prices
        config: {meta: {topic: prices}}
        description: A workspace's own prices, a row per entry and tier.
      - name: model_roles
        description: The model that a workspace uses for each role.
      - name: deployment
        config: {meta: {topic: deployment}}
        description: "One row: the prices and roles from the service's environment."
