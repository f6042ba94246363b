version: 2

models:
  - name: quality_metrics
    description: A row per period and part of a breakdown, with every metric of sessions and checks. A line added here is in the tiles, the report's headline and `insights/breakdown`.
    config: {meta: {includes: session_cost_columns}}
    columns:
      - {name: sessions_checked, data_type: bigint, description: Sessions with a rated check.}
      - {name: followed, data_type: bigint, description: Those followed end to end.}
      - {name: need_attention, data_type: bigint, description: Those whose worst check is deviated.}
      - {name: partial, data_type: bigint, description: Those whose worst check is partial.}
      - {name: not_measurable, data_type: bigint, description: Those with no measurable check.}
      - {name: measurable_sessions, data_type: bigint, description: sessions_checked less not_measurable.}
      - {name: followed_pct, data_type: bigint, description: Of measurable_sessions.}
      - {name: need_attention_pct, data_type: bigint, description: Of measurable_sessions.}
      - {name: excluded, data_type: bigint, description: Sessions with that status.}
      - {name: in_progress, data_type: bigint, description: Sessions with that status.}
      - {name: failed, data_type: bigint, description: Sessions with that status.}
      - {name: unrated, data_type: bigint, description: Judged sessions with no rated check.}
      - {name: checks, data_type: bigint, description: Rated checks.}
      - {name: measurable_checks, data_type: bigint, description: Those that are measurable.}
      - {name: followed_checks, data_type: bigint, description: Those that are followed.}
      - {name: pass_rate, data_type: bigint, description: followed_checks in percent of measurable_checks.}
      - {name: interval, data_type: "integer[]", description: "The pass rate's Wilson interval."}
      - {name: thin, data_type: boolean, description: Whether there are too few measurable checks to compare.}
      - {name: mean_score, data_type: numeric, description: Over the rated checks that have a score.}
      - {name: goal_n, data_type: bigint, description: Measurable checks that say whether the goal was reached.}
      - {name: goal_rate, data_type: bigint, description: "Goals reached, in percent of goal_n."}
      - {name: never_violations, data_type: bigint, description: Unsuppressed violations of never rules.}
      - {name: suppressed, data_type: bigint, description: Suppressed findings.}
      - {name: multi_problem_sessions, data_type: bigint, description: Sessions with more than one finding.}
  - name: pass_rate_contributions
    description: A row per part of a breakdown, with its share in the change of the whole pass rate.
  - name: trend_buckets
    description: A row per day or week of the window, empty ones too.
    columns:
      - {name: bucket, data_type: date, description: Its first day.}
      - {name: followed, data_type: bigint, description: Sessions with that outcome.}
      - {name: partial, data_type: bigint, description: Sessions with that outcome.}
      - {name: deviated, data_type: bigint, description: Sessions with that outcome.}
      - {name: not_measurable, data_type: bigint, description: Sessions with that outcome.}
      - {name: measurable_sessions, data_type: bigint}
      - {name: followed_pct, data_type: bigint}
      - {name: measurable_checks, data_type: bigint}
      - {name: pass_rate, data_type: bigint}
      - {name: mean_score, data_type: numeric}
  - name: scoreboard
    description: A row per procedure with a rated check in the window or the prior one.
    columns:
      - {name: procedure_id, data_type: text}
      - {name: procedure_name, data_type: text}
      - {name: checks, data_type: bigint}
      - {name: measurable, data_type: bigint}
      - {name: followed, data_type: bigint}
      - {name: partial, data_type: bigint}
      - {name: deviated, data_type: bigint}
      - {name: not_measurable, data_type: bigint}
      - {name: excluded, data_type: bigint}
      - {name: pass_rate, data_type: bigint}
      - {name: thin, data_type: boolean}
      - {name: mean_score, data_type: numeric}
      - {name: prior_measurable, data_type: bigint}
      - {name: prior_followed, data_type: bigint}
      - {name: prior_pass_rate, data_type: bigint}
      - {name: delta_points, data_type: bigint}
      - {name: never_violations, data_type: bigint}
      - {name: suppressed, data_type: bigint}
      - name: open_patterns
        data_type: bigint
        description: Distinct pairs of lineage and failure mode among its findings.
  - name: failing_rules
    description: The few rules of each procedure that fail most often.
  - name: wordings
    description: >-
      A row per wording, for the lineages of `current_rules` at least, with the order of its `from_release`. One that
      was published but never run has a null `lineage_id`.
  - name: current_wordings
    description: A row per wording that was run in the window or since, or per wording of the asked rule, with its lineage.
  - name: current_rules
    description: A row per lineage among those, as the newest session that ran it had it, with its place in rule order.
  - name: rule_counts
    description: A row per lineage with a result in scope, with its rule measures.
  - name: ladder
    description: A row per lineage with a result in scope, with its rates and findings.
    config: {meta: {includes: rule_rate_columns}}
    columns:
      - {name: total, data_type: bigint}
      - {name: findings, data_type: bigint}
      - {name: suppressed, data_type: bigint}
      - {name: patterns, data_type: bigint, description: Named failure modes with a finding.}
      - {name: fails, data_type: bigint}
      - {name: fail_rate, data_type: bigint}
      - {name: skip_rate, data_type: bigint}
      - {name: not_counted, data_type: bigint}
      - {name: not_counted_pct, data_type: bigint}
      - {name: rule_order, data_type: bigint}
  - name: warning_impact
    description: A row per warning sign in scope, with the procedure's pass rate when it is present and absent.
    columns:
      - {name: rule_id, data_type: text}
      - {name: text, data_type: text}
      - {name: present_n, data_type: bigint}
      - {name: present_pass_rate, data_type: bigint}
      - {name: absent_n, data_type: bigint}
      - {name: absent_pass_rate, data_type: bigint}
      - {name: delta_points, data_type: bigint}
      - {name: rule_order, data_type: bigint}
  - name: pattern_findings
    description: A row per wording and failure mode with a finding in scope, with its lineage.
  - name: judged_findings
    description: The same, with the verdict in force.
  - name: newest_findings
    description: The newest few unsuppressed findings in scope of each wording and failure mode.
  - name: pattern_examples
    description: A row per pattern and sub-pattern, with the sessions of its newest few findings, and their first distinct quotes.
  - name: patterns
    description: A row per lineage with a finding in scope, suppressed or not, with its counts, verdict, name and rule.
  - name: themes
    description: A row per procedure and theme with a pattern in scope.
    columns:
      - {name: name, data_type: text}
      - {name: findings, data_type: bigint}
      - {name: sessions, data_type: bigint, description: Distinct sessions with a finding.}
  - name: linked_rules
    description: The workspace's rows of `int_lineages`, so that an answer follows the links once.
  - name: asked_rule
    description: One row, the lineage of the rule that the request names, with all its rule ids.
  - name: asked_rule_counts
    description: That lineage's rule measures in scope, in one row overall, one per release and one per agent.
