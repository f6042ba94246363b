version: 2

# An arm is what is compared: a release, a version, or the versions of one config. The baseline has place 1, and each
# other arm is a candidate, known by its place. The row for all checks has an empty procedure_id, and a procedure's
# row has an empty lineage_id.
models:
  - name: arm_members
    description: A row per arm and release or version_id that belongs to it.
  - name: arms
    description: A row per arm, with its release if it has just one.
  - name: arm_pairings
    description: Two rows per candidate, which say which arm is side a of its comparison and which is side b.
  - name: arm_checks
    description: The check measures in scope, by arm and procedure.
  - name: arm_wordings
    description: The rule measures in scope, by arm and wording, with the lineage.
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
  - name: case_checks
    description: >-
      The arms' rated checks that have a case id. Checks with one `shape` differ only in their case, session and time,
      so the models that follow work on each shape once, however many cases have it.
  - name: case_shapes
    description: A row per case, with the shapes of its checks.
  - name: check_shapes
    description: A row per shape and comparison that it takes part in, with its side there.
  - name: case_procedures
    description: A row per group of alike cases, candidate and procedure, with one such case's checks on each side.
  - name: case_changes
    description: >-
      A row per case and candidate. A case fails on a side if one of its procedures never passes there. It `broke` if
      such a procedure of B passed on A, or if it fails on B and did not on A. It was `fixed` if all passes on B and did
      not on A, is `flaky` if it neither fails nor wholly passes on B, and is `not_run` if it has a pass on A and no
      measurable result on B.
  - name: case_runs
    description: >-
      A row per case and candidate, with its sessions of any status on each side, and what the cause would be if that
      side had no result: crashed, unrated, skipped or absent.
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
