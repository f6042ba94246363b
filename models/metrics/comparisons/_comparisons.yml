version: 2

# An arm is what is compared: a release, a version, or the versions of one config. Its members are releases or, for the
# endpoint compare_versions, version ids. The baseline has place 1, and each other arm is a candidate, known by its
# place. The row for all checks has an empty procedure_id, and a procedure's row has an empty lineage_id.
models:
  - name: member_checks
    description: The check measures in scope, by member and procedure, whether or not the member is compared.
  - name: member_sessions
    description: A row per member with a session in scope, with its session counts, whatever the procedure filter.
  - name: arm_members
    description: A row per arm and member.
  - name: arms
    description: A row per arm, with its release if it has just one.
  - name: arm_pairings
    description: >-
      A row per candidate and member of its comparison, with its side: a for the baseline's, and b for its own.
  - name: arm_wordings
    description: The rule measures in scope, by compared member and wording, with the lineage.
  - name: arm_sessions
    description: >-
      A row per arm, with its sessions that finished, were rated, failed, and were lost (failed or unrated), whatever
      the procedure filter.
  - name: arm_cells
    description: The counts of every arm for all checks, and for each procedure and rule that any arm has.
  - name: compared_rates
    description: A row per candidate and rate, with the baseline's counts as side a and its own as side b.
  - name: session_couples
    description: How alike the checks of one session are, for the rate of all checks. See the macro `decided`.
  - name: check_shapes
    description: >-
      The arms' rated checks that have a case id, with those that differ only in their case, session and time as one
      row: a `shape`. `first_with_result` is the first shape with the same member, procedure and result.
  - name: alike_cases
    description: >-
      A row per group of cases whose checks have the same members, procedures and results. The models that follow work
      on each group, or `likeness`, once.
  - name: case_procedures
    description: A row per group of alike cases, candidate and procedure, with one such case's checks on each side.
  - name: case_changes
    description: >-
      A row per candidate and case that does not wholly pass on both sides, with its `change`: broke, not_run, flaky,
      fixed or null. A case fails on a side if one of its procedures never passes there.
  - name: case_sessions
    description: A row per candidate and session of its comparison that has a case id, whatever its status.
  - name: case_runs
    description: A row per case and candidate, with the number of those sessions on each side.
  - name: case_gaps
    description: >-
      A row per case, candidate and side that lacks a measurable result which the other side has, with the cause:
      crashed, unrated, skipped or absent. It `is_partial` if the side has results on other procedures.
  - name: suite_runs
    description: A row per candidate that ran the same suite as the baseline, as `same_suite` says or their cases show.
  - name: missing_cases
    description: >-
      A row per candidate and case that did not run, unless it is excused or wholly made up for. Where some are made up
      for, only the net number are `is_counted`.
  - name: unproven_candidates
    description: A row per candidate that would not hold had its counted missing cases broken.
  - name: case_tallies
    description: For each compared row, how many cases have each set of counts. See the macro `decided`.
  - name: comparisons
    description: A row per candidate and rate, with its decision, flag and statistics. All share one budget of error.
  - name: vanished_procedures
    description: >-
      A row per candidate and procedure that it has all but stopped running, beyond chance, unless its release was
      published without it.
  - name: hidden_rises
    description: A row per candidate and rule where the findings that `checker_wrong` suppresses rose beyond chance.
  - name: decision_reasons
    description: A row per candidate and reason, with the decision that it speaks for. The lightest weight is told first.
  - name: decisions
    description: A row per candidate, with the most severe decision that it has a reason for, and the reasons.
