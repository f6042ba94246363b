version: 2

macros:
  - name: dimension_names
    description: What a session, and all that belongs to it, can be filtered and broken down by, beside its attributes.
  - name: dimensions
    description: Those columns, of one relation if it is named.
  - name: session_dimensions
    description: The columns with which every measure of sessions, checks or findings begins.
  - name: sent_call_columns
    description: Every column of a call as it was stored, but for those that are named.
  - name: call_dimensions
    description: The columns with which every measure of calls begins.
  - name: result_from_rules
    description: A check's result, from the tallies of its rule results.
  - name: result_from_score
    description: The result of a check that has only a score.
  - name: check_result
    description: The sender's result, unless suppressing a step or never finding makes it milder.
  - name: severity
    description: A result's place in the order from not_measurable to deviated.
  - name: is_measurable
    description: Whether a result is in the pass rate's denominator.
  - name: is_judged
    description: Whether a session's status lets its checks count.
  - name: is_in_progress
    description: Whether a session's status says that it is still to be checked.
  - name: is_ratable
    description: Whether a check's result, if it has one, counts.
  - name: has_result
    description: Whether a check applies, is not excluded, and has rules, a result or a score.
  - name: is_rated
    description: Whether a check has a result that counts.
  - name: stands_for_session
    description: Whether a check's result is its session's outcome.
  - name: rule_kind
    description: The kind of rule that a status belongs to.
  - name: is_pass
    description: Whether a rule result passes.
  - name: is_fail
    description: Whether a rule result fails.
  - name: is_not_counted
    description: Whether a rule result is left out of the rule's pass rate.
  - name: is_present
    description: Whether a warning sign was present, heeded or not.
  - name: is_finding
    description: Whether a rule result is a finding.
  - name: verdict_in_force
    description: The failure mode's latest verdict, else the latest on the lineage.
  - name: is_suppressed
    description: Whether a finding with this verdict in force and this override is suppressed.
  - name: can_suppress
    description: Whether a verdict treats any finding differently from no verdict at all.
  - name: suppressing_verdict
    description: The verdict in force on a finding, from a row of int_suppressions.
  - name: create_first_rule
    description: Creates the function that follows links back to the first rule.
  - name: with_lineage
    description: A model's rows with lineage_id added.
  - name: for_each_wording
    description: Each row of a relation of lineages, once for every wording in its lineage.
  - name: with_wording
    description: The rows of a relation with a wording_key, with its procedure_id and lineage_id added.
  - name: as_last_run
    description: A row per lineage among some wordings, as the newest session that ran it had it, with its place in rule order.
  - name: utc_day
    description: An instant's date in UTC.
  - name: midnight
    description: The first instant of a date in UTC.
  - name: version_label
    description: A version's letters, from its place in letter order.
  - name: divide
    description: An exact quotient, a half rounded away from zero; null over zero.
  - name: percent
    description: A whole percentage.
  - name: percent_change
    description: A count's change, in percent of the prior count.
  - name: total
    description: A sum of counts; 0 over no rows.
  - name: cost_measures
    description: A call's cost and requests as columns of a measure, with those that are unpriced or partly priced.
  - name: cost_sums
    description: Aggregates that add those columns up further.
  - name: cost_columns
    description: A cost as every answer gives it, beside its unpriced and partly priced calls.
  - name: known_cost
    description: A summed cost. Where no call was billed it is 0, or null if one is unpriced.
  - name: lacks_output
    description: Whether a call succeeded with no count of its output. Null if it has no count of its input.
  - name: usd
    description: Money as it is shown, rounded once to 6 places.
  - name: two_significant_digits
    description: A number rounded to two significant digits.
  - name: wilson_interval
    description: The Wilson score interval, as two whole percentages; null when n is 0.
  - name: is_thin
    description: Whether n is too few to compare.
  - name: rate_columns
    description: The columns of a rate object. `interval`, where it is not null, takes the place of Wilson's.
    config:
      meta:
        columns:
          n: bigint
          passes: bigint
          pass_rate: bigint
          interval: integer[]
          thin: boolean
  - name: rate_object
    description: A rate object as JSON.
  - name: rule_rate_columns
    description: A rule's rate object. A warning sign has a rate of presence, and no pass rate.
    config:
      meta:
        columns:
          n: bigint
          passes: bigint
          pass_rate: bigint
          interval: integer[]
          thin: boolean
          present: bigint
          present_rate: bigint
  - name: delta_points
    description: B less A, as the difference of two whole percentages; null if either side is thin.
  - name: comparison_flag
    description: improved, regressed, steady or thin.
  - name: per_session
    description: A count of sessions, or of checks where only one procedure's are counted.
  - name: rated_costs
    description: Summed session cost measures, with each call once.
  - name: session_cost_columns
    description: What a group of rated sessions cost. Unknown if they have no calls.
    config:
      meta:
        columns:
          cost_per_session_usd: numeric
          cost_per_followed_usd: numeric
          unpriced_calls: bigint
          partly_priced_calls: bigint
  - name: mean_score
    description: The mean of some scores, to 3 places.
  - name: spend_sums
    description: Aggregates over summed call measures, from which a spend row is made.
  - name: spend_columns
    description: The columns of a spend row.
    config:
      meta:
        columns:
          calls: bigint
          input_tokens: bigint
          output_tokens: bigint
          cost_usd: numeric
          unpriced_calls: bigint
          partly_priced_calls: bigint
  - name: contribution_points
    description: A part's share in the change of the whole pass rate, to 1 place.
  - name: trend_bucket
    description: day for a short window, else week.
  - name: call_attributes
    description: A call's attributes, which are its session's overlaid by its own.
  - name: wording_text
    description: A wording's text as sent, else as its release published it, else as last published, else the rule's id.
  - name: spend_measures
    description: The columns of `call_measures` that a spend row is made from.
  - name: spend_metric_measures
    description: Those that `spend_metrics` sees.
