{% call worked_answers(ref('compare_releases')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15"},
 "questions": [
  {
   "name": "the last two releases", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": null, "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5}, "tolerance": 10, "sequential": false, "releases": [1, 2], "a": 1,
    "b": 2, "later_release": null, "ordered_by_sessions": false, "same_suite": true, "decision": "worse",
    "reasons": [
     "refund is worse by its audits: people would pass 17% (from 12 audits), against 83% (from 12) before.",
     "refund is worse: 2 of 13 checks passed, against 11 of 12 before (-96 to -45 points).",
     "refund, rule verify_id (Ask for an ID) is worse: 2 of 12 results passed, against 11 of 11 before (-97 to -52 points).",
     "3 of 19 sessions failed or are unrated, against 0 of 14 before."
    ],
    "overall": {
     "a": {"n": 17, "passes": 14, "pass_rate": 82, "interval": [59, 94], "thin": false, "mean_score": 0.583},
     "b": {"n": 21, "passes": 5, "pass_rate": 24, "interval": [10, 48], "thin": false, "mean_score": 0.4},
     "decision": "unknown", "delta_points": -58, "delta_interval": [-78, -30], "flag": "regressed",
     "p_value": 0.05664062500000008, "p_adjusted": 0.05664062500000008, "safety_regression": false,
     "sessions_needed": null, "cases_needed": 10, "paired_cases": 12, "broke": 11, "fixed": 1, "flaky": 0, "not_run": 0
    },
    "sessions_a": 14, "sessions_b": 16,
    "cost_a": {
     "cost_per_session_usd": 0.006038, "cost_per_followed_usd": 0.008454, "unpriced_calls": 1, "partly_priced_calls": 0
    },
    "cost_b": {
     "cost_per_session_usd": 0.2162, "cost_per_followed_usd": 1.153068, "unpriced_calls": 4, "partly_priced_calls": 1
    },
    "procedures": [
     {
      "procedure_id": "booking", "procedure_name": "Book a visit",
      "a": {
       "n": 3, "passes": 2, "pass_rate": 67, "interval": [21, 94], "thin": true, "mean_score": 0.75, "audit": null
      },
      "b": {
       "n": 6, "passes": 2, "pass_rate": 33, "interval": [10, 70], "thin": true, "mean_score": 0.2,
       "audit": {
        "n": 1, "passed_n": 0, "failed_n": 1, "first_at": "2026-03-10T20:00:00Z", "last_at": "2026-03-10T20:00:00Z",
        "missed": 0, "false_alarms": 0, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
        "reason": "Too few checks are audited.", "needed": 9
       }
      },
      "decision": "unknown", "delta_points": null, "delta_interval": [-67, 19], "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1443, "mix_adjusted_delta_points": null,
      "mix_reverses_sign": false
     },
     {
      "procedure_id": "refund", "procedure_name": "Refund an order",
      "a": {
       "n": 12, "passes": 11, "pass_rate": 92, "interval": [65, 99], "thin": false, "mean_score": null,
       "audit": {
        "n": 12, "passed_n": 9, "failed_n": 3, "first_at": "2026-03-09T00:00:00Z", "last_at": "2026-03-10T12:00:00Z",
        "missed": 1, "false_alarms": 2, "pass_rate": 83, "interval": [56, 95], "recall": 50, "disagrees": false,
        "reason": null, "needed": 0
       }
      },
      "b": {
       "n": 13, "passes": 2, "pass_rate": 15, "interval": [4, 42], "thin": false, "mean_score": null,
       "audit": {
        "n": 12, "passed_n": 2, "failed_n": 10, "first_at": "2026-03-10T20:00:00Z", "last_at": "2026-03-15T12:00:00Z",
        "missed": 2, "false_alarms": 2, "pass_rate": 17, "interval": [3, 46], "recall": 81, "disagrees": false,
        "reason": null, "needed": 0
       }
      },
      "decision": "worse", "delta_points": -77, "delta_interval": [-96, -45], "flag": "regressed",
      "p_value": 0.0063476562499999905, "p_adjusted": 0.019042968749999972, "safety_regression": false,
      "sessions_needed": null, "mix_adjusted_delta_points": -84, "mix_reverses_sign": false
     },
     {
      "procedure_id": "tone", "procedure_name": "tone",
      "a": {"n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91], "thin": true, "mean_score": 0.5, "audit": null},
      "b": {"n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91], "thin": true, "mean_score": 0.5, "audit": null},
      "decision": "unknown", "delta_points": null, "delta_interval": [-58, 58], "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1565, "mix_adjusted_delta_points": null,
      "mix_reverses_sign": false
     }
    ],
    "rules": [
     {
      "procedure_id": "booking", "lineage_id": "offer", "rule_id": "offer", "text": "Offer a slot", "kind": "step",
      "index": 1,
      "wording_history": [
       {"rule_id": "offer", "text": "Offer a slot", "from_release": 1},
       {"rule_id": "offer", "text": "Offer two slots", "from_release": 3}
      ],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 2, "passes": 2, "pass_rate": 100, "interval": [34, 100], "thin": true, "mean_score": null},
      "b": {"n": 6, "passes": 3, "pass_rate": 50, "interval": [19, 81], "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": [-78, 14], "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 152
     },
     {
      "procedure_id": "booking", "lineage_id": "overbook", "rule_id": "overbook", "text": "Never overbook",
      "kind": "never", "index": 1,
      "wording_history": [{"rule_id": "overbook", "text": "Never overbook", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 3, "passes": 3, "pass_rate": 100, "interval": [44, 100], "thin": true, "mean_score": null},
      "b": {"n": 7, "passes": 6, "pass_rate": 86, "interval": [49, 97], "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": [-59, 35], "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 152
     },
     {
      "procedure_id": "refund", "lineage_id": "verify", "rule_id": "verify_id", "text": "Ask for an ID", "kind": "step",
      "index": 1,
      "wording_history": [
       {"rule_id": "verify", "text": "Verify the caller", "from_release": 1},
       {"rule_id": "verify_id", "text": "Ask for an ID", "from_release": 2},
       {"rule_id": "verify_id", "text": "Ask for a card", "from_release": 3},
       {"rule_id": "verify_id", "text": "Ask for a photo", "from_release": 3}
      ],
      "reworded_in": 2, "reviewed": 3,
      "checker_precision": {"n": 3, "passes": 3, "pass_rate": 100, "interval": [44, 100], "thin": true},
      "rule_change": "changed", "a_text": "Verify the caller",
      "a": {"n": 11, "passes": 11, "pass_rate": 100, "interval": [74, 100], "thin": false, "mean_score": null},
      "b": {"n": 12, "passes": 2, "pass_rate": 17, "interval": [5, 45], "thin": false, "mean_score": null},
      "decision": "worse", "delta_points": -83, "delta_interval": [-97, -52], "flag": "regressed",
      "p_value": 0.002604166666666667, "p_adjusted": 0.010416666666666668, "safety_regression": false,
      "sessions_needed": null
     },
     {
      "procedure_id": "refund", "lineage_id": "confirm", "rule_id": "confirm", "text": "Confirm the amount",
      "kind": "step", "index": 2,
      "wording_history": [{"rule_id": "confirm", "text": "Confirm the amount", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 12, "passes": 11, "pass_rate": 92, "interval": [65, 99], "thin": false, "mean_score": null},
      "b": {"n": 13, "passes": 11, "pass_rate": 85, "interval": [58, 96], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -7, "delta_interval": [-32, 17], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 606
     },
     {
      "procedure_id": "refund", "lineage_id": "recap", "rule_id": "recap", "text": "Recap what was agreed",
      "kind": "step", "index": 3,
      "wording_history": [{"rule_id": "recap", "text": "Recap what was agreed", "from_release": 2}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": "new", "a_text": null,
      "a": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "b": {"n": 11, "passes": 9, "pass_rate": 82, "interval": [52, 95], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1565
     },
     {
      "procedure_id": "refund", "lineage_id": "survey", "rule_id": "survey", "text": "Send the survey", "kind": "step",
      "index": 3, "wording_history": [{"rule_id": "survey", "text": "Send the survey", "from_release": 1}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": "removed", "a_text": null,
      "a": {"n": 11, "passes": 11, "pass_rate": 100, "interval": [74, 100], "thin": false, "mean_score": null},
      "b": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 152
     },
     {
      "procedure_id": "refund", "lineage_id": "promise", "rule_id": "promise", "text": "Never promise a day or an hour",
      "kind": "never", "index": 1,
      "wording_history": [
       {"rule_id": "promise", "text": "Never promise a date", "from_release": 1},
       {"rule_id": "promise", "text": "Never promise a day or an hour", "from_release": 2}
      ],
      "reworded_in": 2, "reviewed": 2,
      "checker_precision": {"n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91], "thin": true},
      "rule_change": "changed", "a_text": "Never promise a date",
      "a": {"n": 14, "passes": 14, "pass_rate": 100, "interval": [78, 100], "thin": false, "mean_score": null},
      "b": {"n": 12, "passes": 10, "pass_rate": 83, "interval": [55, 95], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -17, "delta_interval": [-40, 4], "flag": "steady", "p_value": 0.5,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 152
     }
    ]
   }
  },
  {
   "name": "an unpublished release, with repeated cases", "ask": {"end": "2026-03-17"},
   "only": ["releases", "a", "b", "overall", "decision", "reasons"],
   "answer": {
    "releases": [1, 2, 3], "a": 2, "b": 3, "decision": "unknown",
    "reasons": [
     "1 case passed before and did not run, and it would not hold had that broken: c08.",
     "A fall of 10 points is not ruled out: 4 of 6 checks passed, against 5 of 23 before (-16 to +70 points). About 268 more cases a side would settle it."
    ],
    "overall": {
     "a": {"n": 23, "passes": 5, "pass_rate": 22, "interval": [9, 45], "thin": false, "mean_score": 0.4},
     "b": {"n": 6, "passes": 4, "pass_rate": 67, "interval": [30, 90], "thin": true, "mean_score": null},
     "decision": "unknown", "delta_points": null, "delta_interval": [-16, 70], "flag": "thin", "p_value": null,
     "p_adjusted": null, "safety_regression": false, "sessions_needed": 1152, "cases_needed": 268, "paired_cases": 3,
     "broke": 1, "fixed": 1, "flaky": 1, "not_run": 1
    }
   }
  },
  {
   "name": "the other way round, sequentially",
   "ask": {"end": "2026-03-17", "a": "2", "b": "1", "sequential": true, "tolerance": 30},
   "only": ["a", "b", "later_release", "overall", "decision", "reasons", "procedures"],
   "answer": {
    "a": 2, "b": 1, "later_release": 3, "decision": "holds",
    "reasons": ["A fall of 30 points is ruled out: 14 of 17 checks passed, against 5 of 23 before (-6 to +91 points)."],
    "overall": {
     "a": {"n": 23, "passes": 5, "pass_rate": 22, "interval": [9, 45], "thin": false, "mean_score": 0.4},
     "b": {"n": 17, "passes": 14, "pass_rate": 82, "interval": [59, 94], "thin": false, "mean_score": 0.583},
     "decision": "holds", "delta_points": 60, "delta_interval": [-6, 91], "flag": "improved",
     "p_value": 0.05078125000000004, "p_adjusted": 0.05078125000000004, "safety_regression": false,
     "sessions_needed": null, "cases_needed": null, "paired_cases": 12, "broke": 2, "fixed": 10, "flaky": 0,
     "not_run": 0
    },
    "procedures": [
     {
      "procedure_id": "booking", "procedure_name": "Book a visit",
      "a": {
       "n": 7, "passes": 2, "pass_rate": 29, "interval": [8, 64], "thin": true, "mean_score": 0.2,
       "audit": {
        "n": 1, "passed_n": 0, "failed_n": 1, "first_at": "2026-03-10T20:00:00Z", "last_at": "2026-03-10T20:00:00Z",
        "missed": 0, "false_alarms": 0, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
        "reason": "Too few checks are audited.", "needed": 9
       }
      },
      "b": {
       "n": 3, "passes": 2, "pass_rate": 67, "interval": [21, 94], "thin": true, "mean_score": 0.75, "audit": null
      },
      "decision": "unknown", "delta_points": null, "delta_interval": [-56, 96], "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1344, "mix_adjusted_delta_points": null,
      "mix_reverses_sign": false
     },
     {
      "procedure_id": "refund", "procedure_name": "Refund an order",
      "a": {
       "n": 14, "passes": 2, "pass_rate": 14, "interval": [4, 40], "thin": false, "mean_score": null,
       "audit": {
        "n": 12, "passed_n": 2, "failed_n": 10, "first_at": "2026-03-10T20:00:00Z", "last_at": "2026-03-15T12:00:00Z",
        "missed": 2, "false_alarms": 2, "pass_rate": 17, "interval": [3, 46], "recall": 83, "disagrees": false,
        "reason": null, "needed": 0
       }
      },
      "b": {
       "n": 12, "passes": 11, "pass_rate": 92, "interval": [65, 99], "thin": false, "mean_score": null,
       "audit": {
        "n": 12, "passed_n": 9, "failed_n": 3, "first_at": "2026-03-09T00:00:00Z", "last_at": "2026-03-10T12:00:00Z",
        "missed": 1, "false_alarms": 2, "pass_rate": 83, "interval": [56, 95], "recall": 50, "disagrees": false,
        "reason": null, "needed": 0
       }
      },
      "decision": "holds", "delta_points": 78, "delta_interval": [-6, 99], "flag": "improved",
      "p_value": 0.0063476562499999905, "p_adjusted": 0.019042968749999972, "safety_regression": false,
      "sessions_needed": null, "mix_adjusted_delta_points": 84, "mix_reverses_sign": false
     },
     {
      "procedure_id": "tone", "procedure_name": "tone",
      "a": {"n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91], "thin": true, "mean_score": 0.5, "audit": null},
      "b": {"n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91], "thin": true, "mean_score": 0.5, "audit": null},
      "decision": "unknown", "delta_points": null, "delta_interval": [-99, 99], "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1565, "mix_adjusted_delta_points": null,
      "mix_reverses_sign": false
     }
    ]
   }
  },
  {
   "name": "a vanished procedure, with next to no bar", "ask": {"end": "2026-03-17", "tolerance": 90},
   "thresholds": {"error_budget": 5.0, "min_n": 2}, "only": ["decision", "reasons"],
   "answer": {
    "decision": "worse",
    "reasons": [
     "refund, rule promise (Never promise a day or an hour) is worse: violated in 1 of 5, against 3 of 13 before.",
     "refund, rule verify_id (Ask for an ID) needs a review: a checker_wrong verdict suppresses 0 of 5 results, against 1 of 14 before.",
     "tone has vanished: 0 of 5 sessions were checked on it, against 2 of 17 before."
    ]
   }
  },
  {
   "name": "hidden findings and wordings that began together", "ask": {"end": "2026-03-18", "procedure": "refund"},
   "thresholds": {"error_budget": 1}, "only": ["decision", "reasons", "rules"],
   "answer": {
    "decision": "worse",
    "reasons": [
     "refund, rule promise (Never promise a day or an hour) is worse: violated in 5 of 9, against 4 of 14 before.",
     "refund, rule verify_id (Ask for a photo) needs a review: a checker_wrong verdict suppresses 2 of 9 results, against 1 of 15 before."
    ],
    "rules": [
     {
      "procedure_id": "refund", "lineage_id": "verify", "rule_id": "verify_id", "text": "Ask for a photo",
      "kind": "step", "index": 1,
      "wording_history": [
       {"rule_id": "verify", "text": "Verify the caller", "from_release": 1},
       {"rule_id": "verify_id", "text": "Ask for an ID", "from_release": 2},
       {"rule_id": "verify_id", "text": "Ask for a card", "from_release": 3},
       {"rule_id": "verify_id", "text": "Ask for a photo", "from_release": 3}
      ],
      "reworded_in": 3, "reviewed": 3,
      "checker_precision": {"n": 3, "passes": 3, "pass_rate": 100, "interval": [44, 100], "thin": true},
      "rule_change": "changed", "a_text": "Ask for an ID",
      "a": {"n": 14, "passes": 4, "pass_rate": 29, "interval": [12, 55], "thin": false, "mean_score": null},
      "b": {"n": 7, "passes": 4, "pass_rate": 57, "interval": [25, 84], "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": [-31, 58], "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1344
     },
     {
      "procedure_id": "refund", "lineage_id": "confirm", "rule_id": "confirm", "text": "Confirm the amount",
      "kind": "step", "index": 2,
      "wording_history": [{"rule_id": "confirm", "text": "Confirm the amount", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 14, "passes": 12, "pass_rate": 86, "interval": [60, 96], "thin": false, "mean_score": null},
      "b": {"n": 5, "passes": 5, "pass_rate": 100, "interval": [42, 100], "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": [-51, 36], "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 876
     },
     {
      "procedure_id": "refund", "lineage_id": "recap", "rule_id": "recap", "text": "Recap what was agreed",
      "kind": "step", "index": 3,
      "wording_history": [{"rule_id": "recap", "text": "Recap what was agreed", "from_release": 2}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 12, "passes": 10, "pass_rate": 83, "interval": [55, 95], "thin": false, "mean_score": null},
      "b": {"n": 4, "passes": 4, "pass_rate": 100, "interval": [34, 100], "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": [-59, 40], "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 972
     },
     {
      "procedure_id": "refund", "lineage_id": "promise", "rule_id": "promise", "text": "Never promise a day or an hour",
      "kind": "never", "index": 1,
      "wording_history": [
       {"rule_id": "promise", "text": "Never promise a date", "from_release": 1},
       {"rule_id": "promise", "text": "Never promise a day or an hour", "from_release": 2}
      ],
      "reworded_in": null, "reviewed": 2,
      "checker_precision": {"n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91], "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 14, "passes": 10, "pass_rate": 71, "interval": [45, 88], "thin": false, "mean_score": null},
      "b": {"n": 9, "passes": 4, "pass_rate": 44, "interval": [14, 79], "thin": true, "mean_score": null},
      "decision": "worse", "delta_points": null, "delta_interval": [-73, 12], "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": true, "sessions_needed": 1344
     }
    ]
   }
  },
  {
   "name": "a release that was published but never run",
   "ask": {"a": "3", "b": "4", "start": "2026-03-17", "end": "2026-03-17", "procedure": "refund"}, "only": ["rules"],
   "answer": {
    "rules": [
     {
      "procedure_id": "refund", "lineage_id": "verify", "rule_id": "verify_id", "text": "Ask for an ID", "kind": "step",
      "index": 1,
      "wording_history": [
       {"rule_id": "verify", "text": "Verify the caller", "from_release": 1},
       {"rule_id": "verify_id", "text": "Ask for an ID", "from_release": 2},
       {"rule_id": "verify_id", "text": "Ask for a card", "from_release": 3},
       {"rule_id": "verify_id", "text": "Ask for a photo", "from_release": 3}
      ],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": "removed", "a_text": null,
      "a": {"n": 5, "passes": 4, "pass_rate": 80, "interval": [38, 96], "thin": true, "mean_score": null},
      "b": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1094
     },
     {
      "procedure_id": "refund", "lineage_id": "confirm", "rule_id": "confirm_2", "text": "Read the amount back",
      "kind": "step", "index": 2,
      "wording_history": [{"rule_id": "confirm", "text": "Confirm the amount", "from_release": 1}], "reworded_in": 4,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": "changed", "a_text": "Confirm the amount",
      "a": {"n": 5, "passes": 5, "pass_rate": 100, "interval": [42, 100], "thin": true, "mean_score": null},
      "b": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 152
     },
     {
      "procedure_id": "refund", "lineage_id": "recap", "rule_id": "recap", "text": "Recap what was agreed",
      "kind": "step", "index": 3,
      "wording_history": [{"rule_id": "recap", "text": "Recap what was agreed", "from_release": 2}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": "removed", "a_text": null,
      "a": {"n": 4, "passes": 4, "pass_rate": 100, "interval": [34, 100], "thin": true, "mean_score": null},
      "b": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 152
     },
     {
      "procedure_id": "refund", "lineage_id": "promise", "rule_id": "promise", "text": "Never promise a day or an hour",
      "kind": "never", "index": 1,
      "wording_history": [
       {"rule_id": "promise", "text": "Never promise a date", "from_release": 1},
       {"rule_id": "promise", "text": "Never promise a day or an hour", "from_release": 2}
      ],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": "removed", "a_text": null,
      "a": {"n": 5, "passes": 4, "pass_rate": 80, "interval": [34, 97], "thin": true, "mean_score": null},
      "b": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1094
     }
    ]
   }
  },
  {
   "name": "one release", "ask": {"release": ["1"]},
   "only": ["a", "b", "decision", "reasons", "later_release", "rules"],
   "answer": {
    "a": null, "b": 1, "later_release": null, "decision": "unknown",
    "reasons": ["There are not two releases with a rated check to compare."],
    "rules": [
     {
      "procedure_id": "booking", "lineage_id": "offer", "rule_id": "offer", "text": "Offer a slot", "kind": "step",
      "index": 1,
      "wording_history": [
       {"rule_id": "offer", "text": "Offer a slot", "from_release": 1},
       {"rule_id": "offer", "text": "Offer two slots", "from_release": 3}
      ],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "b": {"n": 2, "passes": 2, "pass_rate": 100, "interval": [34, 100], "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1565
     },
     {
      "procedure_id": "booking", "lineage_id": "overbook", "rule_id": "overbook", "text": "Never overbook",
      "kind": "never", "index": 1,
      "wording_history": [{"rule_id": "overbook", "text": "Never overbook", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "b": {"n": 3, "passes": 3, "pass_rate": 100, "interval": [44, 100], "thin": true, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1565
     },
     {
      "procedure_id": "refund", "lineage_id": "verify", "rule_id": "verify", "text": "Verify the caller",
      "kind": "step", "index": 1,
      "wording_history": [
       {"rule_id": "verify", "text": "Verify the caller", "from_release": 1},
       {"rule_id": "verify_id", "text": "Ask for an ID", "from_release": 2},
       {"rule_id": "verify_id", "text": "Ask for a card", "from_release": 3},
       {"rule_id": "verify_id", "text": "Ask for a photo", "from_release": 3}
      ],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "b": {"n": 11, "passes": 11, "pass_rate": 100, "interval": [74, 100], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1565
     },
     {
      "procedure_id": "refund", "lineage_id": "confirm", "rule_id": "confirm", "text": "Confirm the amount",
      "kind": "step", "index": 2,
      "wording_history": [{"rule_id": "confirm", "text": "Confirm the amount", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "b": {"n": 12, "passes": 11, "pass_rate": 92, "interval": [65, 99], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1565
     },
     {
      "procedure_id": "refund", "lineage_id": "survey", "rule_id": "survey", "text": "Send the survey", "kind": "step",
      "index": 3, "wording_history": [{"rule_id": "survey", "text": "Send the survey", "from_release": 1}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "b": {"n": 11, "passes": 11, "pass_rate": 100, "interval": [74, 100], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1565
     },
     {
      "procedure_id": "refund", "lineage_id": "promise", "rule_id": "promise", "text": "Never promise a date",
      "kind": "never", "index": 1,
      "wording_history": [
       {"rule_id": "promise", "text": "Never promise a date", "from_release": 1},
       {"rule_id": "promise", "text": "Never promise a day or an hour", "from_release": 2}
      ],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "mean_score": null},
      "b": {"n": 14, "passes": 14, "pass_rate": 100, "interval": [78, 100], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
      "p_adjusted": null, "safety_regression": false, "sessions_needed": 1565
     }
    ]
   }
  },
  {
   "name": "absent cases count in one suite",
   "ask": {"end": "2026-03-17", "a": "1", "tolerance": 80, "same_suite": true}, "thresholds": {"min_n": 2},
   "only": ["decision", "reasons", "same_suite"],
   "answer": {
    "same_suite": true, "decision": "unknown",
    "reasons": [
     "9 cases passed before and did not run, and it would not hold had they broken: c03, c04, c05, c06, c07, c08, c09, c10, c12."
    ]
   }
  },
  {
   "name": "unless they are excused", "ask": {"end": "2026-03-17", "a": "1", "tolerance": 80, "allow_missing": true},
   "thresholds": {"min_n": 2}, "only": ["decision", "reasons", "same_suite"],
   "answer": {
    "same_suite": true, "decision": "holds",
    "reasons": ["A fall of 80 points is ruled out: 4 of 6 checks passed, against 14 of 17 before (-50 to +18 points)."]
   }
  },
  {"name": "an unknown release", "ask": {"a": "9"}, "status": 404, "answer": {"detail": "no release \"9\""}},
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12"},
   "only": ["overall", "procedures", "rules"], "thresholds": {"min_n": 2},
   "answer": {
    "overall": {
     "a": {"n": 24, "passes": 18, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null},
     "b": {"n": 24, "passes": 6, "pass_rate": 25, "interval": [6, 63], "thin": false, "mean_score": null},
     "decision": "unknown", "delta_points": -50, "delta_interval": [-78, 1], "flag": "regressed",
     "p_value": 0.6250000000000002, "p_adjusted": 0.6250000000000002, "safety_regression": false,
     "sessions_needed": null, "cases_needed": 2, "paired_cases": 4, "broke": 3, "fixed": 0, "flaky": 1, "not_run": 0
    },
    "procedures": [
     {
      "procedure_id": "audit", "procedure_name": "audit",
      "a": {
       "n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null, "audit": null
      },
      "b": {
       "n": 8, "passes": 2, "pass_rate": 25, "interval": [7, 59], "thin": false, "mean_score": null, "audit": null
      },
      "decision": "unknown", "delta_points": -50, "delta_interval": [-76, -1], "flag": "steady",
      "p_value": 0.6250000000000002, "p_adjusted": 1, "safety_regression": false, "sessions_needed": 1251,
      "mix_adjusted_delta_points": -40, "mix_reverses_sign": false
     },
     {
      "procedure_id": "claim", "procedure_name": "claim",
      "a": {
       "n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null,
       "audit": {
        "n": 2, "passed_n": 2, "failed_n": 0, "first_at": "2026-04-06T09:00:00Z", "last_at": "2026-04-06T09:00:00Z",
        "missed": 1, "false_alarms": 0, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
        "reason": "Too few of the checks that the checker passed are audited.", "needed": 5
       }
      },
      "b": {
       "n": 8, "passes": 2, "pass_rate": 25, "interval": [5, 70], "thin": false, "mean_score": null,
       "audit": {
        "n": 1, "passed_n": 0, "failed_n": 1, "first_at": "2026-04-09T09:00:00Z", "last_at": "2026-04-09T09:00:00Z",
        "missed": 0, "false_alarms": 0, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
        "reason": "Too few checks are audited.", "needed": 6
       }
      },
      "decision": "unknown", "delta_points": -50, "delta_interval": [-82, 6], "flag": "steady",
      "p_value": 0.6250000000000002, "p_adjusted": 1, "safety_regression": false, "sessions_needed": 1251,
      "mix_adjusted_delta_points": -31, "mix_reverses_sign": false
     },
     {
      "procedure_id": "parcel", "procedure_name": "parcel",
      "a": {
       "n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null, "audit": null
      },
      "b": {
       "n": 8, "passes": 2, "pass_rate": 25, "interval": [5, 70], "thin": false, "mean_score": null,
       "audit": {
        "n": 1, "passed_n": 0, "failed_n": 1, "first_at": "2026-04-09T09:00:00Z", "last_at": "2026-04-09T09:00:00Z",
        "missed": 0, "false_alarms": 0, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
        "reason": "Too few checks are audited.", "needed": 6
       }
      },
      "decision": "unknown", "delta_points": -50, "delta_interval": [-82, 6], "flag": "steady",
      "p_value": 0.6250000000000002, "p_adjusted": 1, "safety_regression": false, "sessions_needed": 1251,
      "mix_adjusted_delta_points": -31, "mix_reverses_sign": false
     }
    ],
    "rules": [
     {
      "procedure_id": "audit", "lineage_id": "count", "rule_id": "count", "text": "count", "kind": "step", "index": 1,
      "wording_history": [{"rule_id": "count", "text": "count", "from_release": 5}], "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null},
      "b": {"n": 8, "passes": 2, "pass_rate": 25, "interval": [7, 59], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -50, "delta_interval": [-76, -1], "flag": "steady",
      "p_value": 0.6250000000000002, "p_adjusted": 1, "safety_regression": false, "sessions_needed": 1251
     },
     {
      "procedure_id": "claim", "lineage_id": "sign", "rule_id": "sign", "text": "sign", "kind": "step", "index": 1,
      "wording_history": [{"rule_id": "sign", "text": "sign", "from_release": 5}], "reworded_in": null, "reviewed": 2,
      "checker_precision": {"n": 2, "passes": 2, "pass_rate": 100, "interval": [34, 100], "thin": false},
      "rule_change": null, "a_text": null,
      "a": {"n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null},
      "b": {"n": 8, "passes": 4, "pass_rate": 50, "interval": [15, 85], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -25, "delta_interval": [-65, 26], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 1251
     },
     {
      "procedure_id": "claim", "lineage_id": "stamp", "rule_id": "stamp", "text": "Stamp it twice", "kind": "step",
      "index": 2,
      "wording_history": [
       {"rule_id": "stamp", "text": "stamp", "from_release": 5},
       {"rule_id": "stamp", "text": "Stamp it", "from_release": 6},
       {"rule_id": "stamp", "text": "Stamp it twice", "from_release": 6}
      ],
      "reworded_in": 6, "reviewed": 1,
      "checker_precision": {"n": 1, "passes": 1, "pass_rate": 100, "interval": [21, 100], "thin": true},
      "rule_change": "changed", "a_text": "stamp",
      "a": {"n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null},
      "b": {"n": 8, "passes": 4, "pass_rate": 50, "interval": [15, 85], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -25, "delta_interval": [-65, 26], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 1251
     },
     {
      "procedure_id": "claim", "lineage_id": "weigh", "rule_id": "weigh", "text": "weigh", "kind": "step", "index": 3,
      "wording_history": [{"rule_id": "weigh", "text": "weigh", "from_release": 5}], "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 2, "passes": 2, "pass_rate": 100, "interval": [21, 100], "thin": false, "mean_score": null},
      "b": {"n": 2, "passes": 0, "pass_rate": 0, "interval": [0, 79], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -100, "delta_interval": [-100, 4], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 152
     },
     {
      "procedure_id": "claim", "lineage_id": "lie", "rule_id": "lie", "text": "lie", "kind": "never", "index": 1,
      "wording_history": [{"rule_id": "lie", "text": "lie", "from_release": 5}], "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 8, "passes": 8, "pass_rate": 100, "interval": [51, 100], "thin": false, "mean_score": null},
      "b": {"n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -25, "delta_interval": [-65, 20], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 152
     },
     {
      "procedure_id": "claim", "lineage_id": "leak", "rule_id": "leak", "text": "leak", "kind": "never", "index": 2,
      "wording_history": [{"rule_id": "leak", "text": "leak", "from_release": 5}], "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 8, "passes": 8, "pass_rate": 100, "interval": [51, 100], "thin": false, "mean_score": null},
      "b": {"n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -25, "delta_interval": [-65, 20], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 152
     },
     {
      "procedure_id": "parcel", "lineage_id": "sign", "rule_id": "sign", "text": "sign", "kind": "step", "index": 1,
      "wording_history": [{"rule_id": "sign", "text": "sign", "from_release": 5}], "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null},
      "b": {"n": 8, "passes": 4, "pass_rate": 50, "interval": [15, 85], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -25, "delta_interval": [-65, 26], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 1251
     },
     {
      "procedure_id": "parcel", "lineage_id": "stamp", "rule_id": "stamp", "text": "Stamp it twice", "kind": "step",
      "index": 2,
      "wording_history": [
       {"rule_id": "stamp", "text": "stamp", "from_release": 5},
       {"rule_id": "stamp", "text": "Stamp it", "from_release": 6},
       {"rule_id": "stamp", "text": "Stamp it twice", "from_release": 6}
      ],
      "reworded_in": 6, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": "changed", "a_text": "stamp",
      "a": {"n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null},
      "b": {"n": 8, "passes": 4, "pass_rate": 50, "interval": [15, 85], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -25, "delta_interval": [-65, 26], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 1251
     },
     {
      "procedure_id": "parcel", "lineage_id": "weigh", "rule_id": "weigh", "text": "weigh", "kind": "step", "index": 3,
      "wording_history": [{"rule_id": "weigh", "text": "weigh", "from_release": 5}], "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 2, "passes": 2, "pass_rate": 100, "interval": [21, 100], "thin": false, "mean_score": null},
      "b": {"n": 2, "passes": 0, "pass_rate": 0, "interval": [0, 79], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -100, "delta_interval": [-100, 4], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 152
     },
     {
      "procedure_id": "parcel", "lineage_id": "lie", "rule_id": "lie", "text": "lie", "kind": "never", "index": 1,
      "wording_history": [{"rule_id": "lie", "text": "lie", "from_release": 5}], "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 8, "passes": 8, "pass_rate": 100, "interval": [51, 100], "thin": false, "mean_score": null},
      "b": {"n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -25, "delta_interval": [-65, 20], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 152
     },
     {
      "procedure_id": "parcel", "lineage_id": "leak", "rule_id": "leak", "text": "leak", "kind": "never", "index": 2,
      "wording_history": [{"rule_id": "leak", "text": "leak", "from_release": 5}], "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "rule_change": null, "a_text": null,
      "a": {"n": 8, "passes": 8, "pass_rate": 100, "interval": [51, 100], "thin": false, "mean_score": null},
      "b": {"n": 8, "passes": 6, "pass_rate": 75, "interval": [30, 95], "thin": false, "mean_score": null},
      "decision": "unknown", "delta_points": -25, "delta_interval": [-65, 20], "flag": "steady", "p_value": 1,
      "p_adjusted": 1, "safety_regression": false, "sessions_needed": 152
     }
    ]
   }
  },
  {
   "name": "two unknown releases", "ask": {"a": "9", "b": "8"}, "status": 404, "answer": {"detail": "no release \"8\""}
  }
 ]
}
{% endcall %}
