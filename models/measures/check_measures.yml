version: 2

models:
  - name: check_measures
    description: A row per check. The pass rate is `sum(followed) / sum(measurable)`.
    config:
      meta: {time: started_at, keys: [procedure_id], keeps_records: true}
    columns:
      - name: sent_checks
        data_type: integer
        description: 1, whether or not it is rated.
      - name: checks
        data_type: integer
        description: 1 if it is rated. All the columns down to `multi_problem` are 0 if not.
      - name: measurable
        data_type: integer
        description: 1 if its result is any but not_measurable.
      - name: followed
        data_type: integer
        description: 1 if that is its result.
      - name: checker_passes
        data_type: integer
        description: 1 if it was followed as checked, before any review.
      - name: partial
        data_type: integer
        description: 1 if that is its result.
      - name: deviated
        data_type: integer
        description: 1 if that is its result.
      - name: not_measurable
        data_type: integer
        description: 1 if that is its result.
      - name: goal_n
        data_type: integer
        description: 1 if it is measurable and says whether the goal was reached.
      - name: goals_reached
        data_type: integer
        description: 1 if it is measurable and the goal was reached.
      - name: scored
        data_type: integer
        description: 1 if it has a score.
      - name: score
        data_type: numeric
        description: Its score.
      - name: never_violations
        data_type: integer
        description: Its unsuppressed violations of never rules.
      - name: suppressed
        data_type: integer
        description: Its suppressed findings.
      - name: multi_problem
        data_type: integer
        description: 1 if it has more than one finding.
      - name: excluded
        data_type: integer
        description: 1 if it has an excluded_reason.
      - name: in_progress
        data_type: integer
        description: 1 if it applies and its session is in progress.
      - name: failed
        data_type: integer
        description: 1 if it applies and its session failed.
      - name: unrated
        data_type: integer
        description: 1 if it applies, is not excluded, and its session is judged but has no rated check.
      - name: rated_sessions
        data_type: integer
        description: 1 at each rated session's worst check.
      - name: measurable_sessions
        data_type: integer
        description: The same, if the session's outcome is any but not_measurable.
      - name: followed_sessions
        data_type: integer
        description: The same, if that is the session's outcome.
      - name: partial_sessions
        data_type: integer
        description: The same, if that is the session's outcome.
      - name: deviated_sessions
        data_type: integer
        description: The same, if that is the session's outcome.
      - name: not_measurable_sessions
        data_type: integer
        description: The same, if that is the session's outcome.
      - name: multi_problem_sessions
        data_type: integer
        description: The same, if the session has more than one finding.
      - name: check_couples
        data_type: integer
        description: At the worst check of a session with no case id, n x (n - 1) for its n measurable checks.
      - name: followed_couples
        data_type: integer
        description: The same for those of them that were followed.
      - name: unfollowed_couples
        data_type: integer
        description: The same for those of them that were not.
