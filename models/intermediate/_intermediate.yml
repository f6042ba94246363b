version: 2

models:
  - name: int_checks
    description: A row per session and procedure, with its result before and after suppression, and whether it is rated.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, session_id, procedure_id], by_day: true}
  - name: int_session_checks
    description: A row per check, with its standing in its session. The one that is_worst gives the session's outcome.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, session_id, procedure_id], by_day: true}
  - name: int_rule_results
    description: A row per rule of each check, unpacked from the check's vectors.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, session_id, wording_key], by_day: true}
  - name: int_findings
    description: A row per finding, with its lineage, the verdict in force and whether it is suppressed.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, session_id, wording_key], by_day: true}
  - name: int_lineages
    description: A row per rule that has a previous rule, with the first rule of its lineage.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, procedure_id, rule_id]}
  - name: int_wordings
    description: A row per procedure, rule id and text as sessions sent them, with the lineage.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, wording_key]}
  - name: int_wording_mentions
    description: >-
      A row for each publication of a wording, with no lineage, and for the few runs that tell when it was first and
      last run. `releases` has those that published it or, if none did, that ran it. The `results` add up to its own.
  - name: int_wording_runs
    description: A row per wording as sent and release that ran it, with its text filled in and its tally.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, wording_key, "coalesce(release, '')"]}
  - name: int_published_rules
    description: A row per release and rule that it published, with its lineage.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, release, procedure_id, rule_id]}
  - name: int_verdicts
    description: A row per lineage with a verdict, with the latest on the whole lineage and on each failure mode.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, procedure_id, lineage_id]}
  - name: int_patterns
    description: A row per lineage with a pattern record, with the latest name and theme.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, procedure_id, lineage_id]}
  - name: int_procedures
    description: A row per procedure that was run or published, with its name.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, procedure_id]}
  - name: int_releases
    description: A row per release that was run or published, with its place in release order.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, release]}
  - name: int_suppressing_verdicts
    description: A row per wording whose lineage has a verdict that can suppress a finding.
    config: {meta: {bears_on_findings: true}}
  - name: int_suppressions
    description: The same as one row per procedure, so that a check can tell without a join whether any applies.
  - name: int_wording_themes
    description: A row per wording whose pattern has a theme.
    config: {meta: {bears_on_findings: true}}
  - name: int_finding_results
    description: A row per rule result that is a finding, before suppression.
  - name: int_session_calls
    description: A row per model call, with its session's dimensions and attributes.
  - name: int_call_timings
    description: The same without its cost, for what needs no price.
  - name: int_check_calls
    description: A row per rated check and call of its session, shadow calls left out.
  - name: int_model_calls
    description: A row per model call, with its reported cost, its cost by the price table, and the one that counts.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, call_id], by_day: true}
