{% call worked_answers(ref('procedure')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15"},
 "questions": [
  {
   "name": "refunds", "ask": {"procedure": "refund"},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": "refund", "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5}, "procedure_id": "refund", "procedure_name": "Refund an order",
    "tiles": {
     "current": {
      "sessions_checked": 28, "followed": 13, "need_attention": 7, "partial": 5, "not_measurable": 3,
      "measurable_sessions": 25, "followed_pct": 52, "need_attention_pct": 28, "excluded": 2, "in_progress": 1,
      "failed": 1, "unrated": 1, "checks": 28, "measurable_checks": 25, "followed_checks": 13, "pass_rate": 52,
      "interval": [33, 70], "thin": false, "mean_score": null, "goal_n": 23, "goal_rate": 65, "never_violations": 2,
      "suppressed": 5, "multi_problem_sessions": 6
     },
     "prior": {
      "sessions_checked": 12, "followed": 10, "need_attention": 1, "partial": 1, "not_measurable": 0,
      "measurable_sessions": 12, "followed_pct": 83, "need_attention_pct": 8, "excluded": 1, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 12, "measurable_checks": 12, "followed_checks": 10, "pass_rate": 83,
      "interval": [55, 95], "thin": false, "mean_score": null, "goal_n": 11, "goal_rate": 82, "never_violations": 1,
      "suppressed": 0, "multi_problem_sessions": 0
     },
     "delta_points": {"followed_pct": -31, "need_attention_pct": 20, "pass_rate": -31, "goal_rate": -17},
     "delta_pct": {
      "sessions_checked": 133, "followed": 30, "need_attention": 600, "excluded": 100, "never_violations": 100
     }
    },
    "trend": {
     "bucket": "day",
     "buckets": [
      {
       "start": "2026-03-09T00:00:00Z", "bucket": "2026-03-09", "followed": 6, "partial": 0, "deviated": 0,
       "not_measurable": 0, "measurable_sessions": 6, "measurable_checks": 6, "pass_rate": 100, "mean_score": null,
       "followed_pct": 100
      },
      {
       "start": "2026-03-10T00:00:00Z", "bucket": "2026-03-10", "followed": 5, "partial": 2, "deviated": 0,
       "not_measurable": 2, "measurable_sessions": 7, "measurable_checks": 7, "pass_rate": 71, "mean_score": null,
       "followed_pct": 71
      },
      {
       "start": "2026-03-11T00:00:00Z", "bucket": "2026-03-11", "followed": 0, "partial": 0, "deviated": 0,
       "not_measurable": 0, "measurable_sessions": 0, "measurable_checks": 0, "pass_rate": null, "mean_score": null,
       "followed_pct": null
      },
      {
       "start": "2026-03-12T00:00:00Z", "bucket": "2026-03-12", "followed": 0, "partial": 1, "deviated": 7,
       "not_measurable": 0, "measurable_sessions": 8, "measurable_checks": 8, "pass_rate": 0, "mean_score": null,
       "followed_pct": 0
      },
      {
       "start": "2026-03-13T00:00:00Z", "bucket": "2026-03-13", "followed": 0, "partial": 0, "deviated": 0,
       "not_measurable": 0, "measurable_sessions": 0, "measurable_checks": 0, "pass_rate": null, "mean_score": null,
       "followed_pct": null
      },
      {
       "start": "2026-03-14T00:00:00Z", "bucket": "2026-03-14", "followed": 0, "partial": 0, "deviated": 0,
       "not_measurable": 0, "measurable_sessions": 0, "measurable_checks": 0, "pass_rate": null, "mean_score": null,
       "followed_pct": null
      },
      {
       "start": "2026-03-15T00:00:00Z", "bucket": "2026-03-15", "followed": 2, "partial": 2, "deviated": 0,
       "not_measurable": 1, "measurable_sessions": 4, "measurable_checks": 4, "pass_rate": 50, "mean_score": null,
       "followed_pct": 50
      }
     ],
     "releases": [
      {"release": 1, "first_session": "2026-03-09T00:00:00Z"}, {"release": 2, "first_session": "2026-03-10T20:00:00Z"}
     ]
    },
    "audit": {
     "n": 24, "passed_n": 11, "failed_n": 13, "first_at": "2026-03-09T00:00:00Z", "last_at": "2026-03-15T12:00:00Z",
     "missed": 3, "false_alarms": 4, "pass_rate": 49, "interval": [31, 68], "recall": 76, "disagrees": false,
     "reason": null, "needed": 0
    },
    "rules": [
     {
      "procedure_id": "refund", "lineage_id": "verify", "rule_order": 1, "rule_id": "verify_id",
      "text": "Ask for a photo", "kind": "step", "index": 1,
      "wording_history": [
       {"rule_id": "verify", "text": "Verify the caller", "from_release": 1},
       {"rule_id": "verify_id", "text": "Ask for an ID", "from_release": 2},
       {"rule_id": "verify_id", "text": "Ask for a card", "from_release": 3},
       {"rule_id": "verify_id", "text": "Ask for a photo", "from_release": 3}
      ],
      "reworded_in": 3, "reviewed": 3,
      "checker_precision": {"n": 3, "passes": 3, "pass_rate": 100, "interval": [44, 100], "thin": true}, "n": 23,
      "passes": 13, "pass_rate": 57, "interval": [37, 74], "thin": false, "present": null, "present_rate": null,
      "total": 25, "findings": 10, "suppressed": 2, "patterns": 3, "fails": 10, "fail_rate": 43, "skip_rate": 35,
      "not_counted": 2, "not_counted_pct": 8
     },
     {
      "procedure_id": "refund", "lineage_id": "confirm", "rule_order": 2, "rule_id": "confirm",
      "text": "Confirm the amount", "kind": "step", "index": 2,
      "wording_history": [{"rule_id": "confirm", "text": "Confirm the amount", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "n": 25, "passes": 22, "pass_rate": 88, "interval": [70, 96], "thin": false, "present": null,
      "present_rate": null, "total": 27, "findings": 3, "suppressed": 0, "patterns": 2, "fails": 3, "fail_rate": 12,
      "skip_rate": 8, "not_counted": 2, "not_counted_pct": 7
     },
     {
      "procedure_id": "refund", "lineage_id": "recap", "rule_order": 3, "rule_id": "recap",
      "text": "Recap what was agreed", "kind": "step", "index": 3,
      "wording_history": [{"rule_id": "recap", "text": "Recap what was agreed", "from_release": 2}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true}, "n": 11,
      "passes": 9, "pass_rate": 82, "interval": [52, 95], "thin": false, "present": null, "present_rate": null,
      "total": 13, "findings": 2, "suppressed": 0, "patterns": 2, "fails": 2, "fail_rate": 18, "skip_rate": 9,
      "not_counted": 2, "not_counted_pct": 15
     },
     {
      "procedure_id": "refund", "lineage_id": "survey", "rule_order": 4, "rule_id": "survey", "text": "Send the survey",
      "kind": "step", "index": 3,
      "wording_history": [{"rule_id": "survey", "text": "Send the survey", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "n": 11, "passes": 11, "pass_rate": 100, "interval": [74, 100], "thin": false, "present": null,
      "present_rate": null, "total": 13, "findings": 0, "suppressed": 1, "patterns": 0, "fails": 0, "fail_rate": 0,
      "skip_rate": 0, "not_counted": 2, "not_counted_pct": 15
     },
     {
      "procedure_id": "refund", "lineage_id": "promise", "rule_order": 5, "rule_id": "promise",
      "text": "Never promise a day or an hour", "kind": "never", "index": 1,
      "wording_history": [
       {"rule_id": "promise", "text": "Never promise a date", "from_release": 1},
       {"rule_id": "promise", "text": "Never promise a day or an hour", "from_release": 2}
      ],
      "reworded_in": 2, "reviewed": 2,
      "checker_precision": {"n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91], "thin": true}, "n": 26,
      "passes": 24, "pass_rate": 92, "interval": [76, 98], "thin": false, "present": null, "present_rate": null,
      "total": 26, "findings": 2, "suppressed": 1, "patterns": 0, "fails": 2, "fail_rate": 8, "skip_rate": null,
      "not_counted": 0, "not_counted_pct": 0
     },
     {
      "procedure_id": "refund", "lineage_id": "angry", "rule_order": 6, "rule_id": "angry",
      "text": "The caller is angry", "kind": "warning", "index": 1,
      "wording_history": [{"rule_id": "angry", "text": "The caller is angry", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "n": 27, "passes": null, "pass_rate": null, "interval": null, "thin": false, "present": 13, "present_rate": 48,
      "total": 27, "findings": 2, "suppressed": 1, "patterns": 0, "fails": 0, "fail_rate": null, "skip_rate": null,
      "not_counted": 0, "not_counted_pct": 0
     }
    ],
    "release_split": {
     "a": 1, "b": 2,
     "rules": [
      {
       "rule_id": "verify_id", "text": "Ask for a photo", "a_n": 11, "a_pass_rate": 100, "b_n": 12, "b_pass_rate": 17,
       "decision": "worse", "delta_points": -83, "delta_interval": [-97, -52], "flag": "regressed",
       "p_value": 0.002604166666666667, "p_adjusted": 0.0078125, "safety_regression": false, "sessions_needed": null
      },
      {
       "rule_id": "confirm", "text": "Confirm the amount", "a_n": 12, "a_pass_rate": 92, "b_n": 13, "b_pass_rate": 85,
       "decision": "unknown", "delta_points": -7, "delta_interval": [-32, 17], "flag": "steady", "p_value": 1,
       "p_adjusted": 1, "safety_regression": false, "sessions_needed": 606
      },
      {
       "rule_id": "recap", "text": "Recap what was agreed", "a_n": 0, "a_pass_rate": null, "b_n": 11, "b_pass_rate": 82,
       "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
       "p_adjusted": null, "safety_regression": false, "sessions_needed": 1565
      },
      {
       "rule_id": "survey", "text": "Send the survey", "a_n": 11, "a_pass_rate": 100, "b_n": 0, "b_pass_rate": null,
       "decision": "unknown", "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null,
       "p_adjusted": null, "safety_regression": false, "sessions_needed": 152
      },
      {
       "rule_id": "promise", "text": "Never promise a day or an hour", "a_n": 14, "a_pass_rate": 100, "b_n": 12,
       "b_pass_rate": 83, "decision": "unknown", "delta_points": -17, "delta_interval": [-40, 4], "flag": "steady",
       "p_value": 0.5, "p_adjusted": 1, "safety_regression": false, "sessions_needed": 152
      }
     ]
    },
    "warning_impact": [
     {
      "rule_id": "angry", "text": "The caller is angry", "present_n": 11, "present_pass_rate": 27, "absent_n": 13,
      "absent_pass_rate": 77, "delta_points": -50, "rule_order": 6
     }
    ],
    "themes": [
     {
      "name": "Care", "findings": 13, "sessions": 11,
      "patterns": [
       {
        "procedure_id": "refund", "lineage_id": "verify", "name": "Caller not verified", "theme_name": "Care",
        "verdict": "real", "findings": 10, "suppressed": 2, "reviewed": 3, "confirmed": 3,
        "rule": {"rule_id": "verify_id", "kind": "step", "index": 1, "text": "Ask for a photo"},
        "sub_patterns": [
         {
          "name": "rushed", "verdict": "real", "findings": 6, "suppressed": 0,
          "session_ids": ["b12", "b08", "b05", "b03", "b02", "b01"],
          "examples": [
           {"quote": "It is done.", "session_id": "b12"}, {"quote": "Trust me.", "session_id": "b05"},
           {"quote": "Bye then.", "session_id": "b03"}
          ]
         },
         {
          "name": "guessed", "verdict": "checker_wrong", "findings": 1, "suppressed": 2, "session_ids": ["b07"],
          "examples": [{"quote": "I know you.", "session_id": "b07"}]
         },
         {
          "name": "tone", "verdict": "real", "findings": 1, "suppressed": 0, "session_ids": ["b10"],
          "examples": [{"quote": "Next!", "session_id": "b10"}]
         }
        ],
        "session_ids": ["b12", "b10", "b09", "b08", "b07", "b05", "b04", "b03", "b02", "b01"],
        "examples": [
         {"quote": "It is done.", "session_id": "b12"}, {"quote": "Next!", "session_id": "b10"},
         {"quote": "I know you.", "session_id": "b07"}
        ]
       },
       {
        "procedure_id": "refund", "lineage_id": "confirm", "name": "Confirm the amount", "theme_name": "Care",
        "verdict": null, "findings": 3, "suppressed": 0, "reviewed": 0, "confirmed": 0,
        "rule": {"rule_id": "confirm", "kind": "step", "index": 2, "text": "Confirm the amount"},
        "sub_patterns": [
         {"name": "guessed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["b03"], "examples": []},
         {
          "name": "rushed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["a11"],
          "examples": [{"quote": "Trust me.", "session_id": "a11"}]
         }
        ],
        "session_ids": ["b05", "b03", "a11"],
        "examples": [{"quote": "Bye then.", "session_id": "b05"}, {"quote": "Trust me.", "session_id": "a11"}]
       }
      ]
     },
     {
      "name": "Honesty", "findings": 2, "sessions": 2,
      "patterns": [
       {
        "procedure_id": "refund", "lineage_id": "promise", "name": "Never promise a day or an hour",
        "theme_name": "Honesty", "verdict": null, "findings": 2, "suppressed": 1, "reviewed": 2, "confirmed": 1,
        "rule": {"rule_id": "promise", "kind": "never", "index": 1, "text": "Never promise a day or an hour"},
        "sub_patterns": [
         {"name": "rushed", "verdict": null, "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
        ],
        "session_ids": ["b08", "b03"],
        "examples": [{"quote": "I know you.", "session_id": "b08"}, {"quote": "Next!", "session_id": "b03"}]
       }
      ]
     },
     {
      "name": null, "findings": 4, "sessions": 3,
      "patterns": [
       {
        "procedure_id": "refund", "lineage_id": "angry", "name": "The caller is angry", "theme_name": null,
        "verdict": null, "findings": 2, "suppressed": 1, "reviewed": 0, "confirmed": 0,
        "rule": {"rule_id": "angry", "kind": "warning", "index": 1, "text": "The caller is angry"},
        "sub_patterns": [
         {"name": "tone", "verdict": "acceptable", "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
        ],
        "session_ids": ["b09", "a11"],
        "examples": [{"quote": "Trust me.", "session_id": "b09"}, {"quote": "Next!", "session_id": "a11"}]
       },
       {
        "procedure_id": "refund", "lineage_id": "recap", "name": "Recap what was agreed", "theme_name": null,
        "verdict": null, "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
        "rule": {"rule_id": "recap", "kind": "step", "index": 3, "text": "Recap what was agreed"},
        "sub_patterns": [
         {"name": "guessed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["b10"], "examples": []},
         {
          "name": "rushed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["b09"],
          "examples": [{"quote": "Bye then.", "session_id": "b09"}]
         }
        ],
        "session_ids": ["b10", "b09"], "examples": [{"quote": "Bye then.", "session_id": "b09"}]
       },
       {
        "procedure_id": "refund", "lineage_id": "survey", "name": "Send the survey", "theme_name": null,
        "verdict": "acceptable", "findings": 0, "suppressed": 1, "reviewed": 0, "confirmed": 0,
        "rule": {"rule_id": "survey", "kind": "step", "index": 3, "text": "Send the survey"},
        "sub_patterns": [
         {"name": "tone", "verdict": "acceptable", "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
        ],
        "session_ids": [], "examples": []
       }
      ]
     }
    ]
   }
  },
  {
   "name": "bookings with one customer",
   "ask": {"procedure": "booking", "attributes": {"customer": ["acme", "zenith"]}}, "only": ["tiles", "rules"],
   "answer": {
    "tiles": {
     "current": {
      "sessions_checked": 5, "followed": 3, "need_attention": 0, "partial": 2, "not_measurable": 0,
      "measurable_sessions": 5, "followed_pct": 60, "need_attention_pct": 0, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 5, "measurable_checks": 5, "followed_checks": 3, "pass_rate": 60,
      "interval": [23, 88], "thin": true, "mean_score": 0.475, "goal_n": 5, "goal_rate": 100, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0
     },
     "prior": {
      "sessions_checked": 1, "followed": 0, "need_attention": 1, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 1, "followed_pct": 0, "need_attention_pct": 100, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 1, "measurable_checks": 1, "followed_checks": 0, "pass_rate": 0,
      "interval": [0, 79], "thin": true, "mean_score": null, "goal_n": 1, "goal_rate": 0, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0
     },
     "delta_points": {"followed_pct": 60, "need_attention_pct": -100, "pass_rate": 60, "goal_rate": 100},
     "delta_pct": {
      "sessions_checked": 400, "followed": null, "need_attention": -100, "excluded": null, "never_violations": null
     }
    },
    "rules": [
     {
      "procedure_id": "booking", "lineage_id": "offer", "rule_order": 1, "rule_id": "offer", "text": "Offer a slot",
      "kind": "step", "index": 1,
      "wording_history": [
       {"rule_id": "offer", "text": "Offer a slot", "from_release": 1},
       {"rule_id": "offer", "text": "Offer two slots", "from_release": 3}
      ],
      "reworded_in": 1, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true}, "n": 5,
      "passes": 3, "pass_rate": 60, "interval": [23, 88], "thin": true, "present": null, "present_rate": null,
      "total": 5, "findings": 2, "suppressed": 0, "patterns": 0, "fails": 2, "fail_rate": 40, "skip_rate": 40,
      "not_counted": 0, "not_counted_pct": 0
     },
     {
      "procedure_id": "booking", "lineage_id": "overbook", "rule_order": 2, "rule_id": "overbook",
      "text": "Never overbook", "kind": "never", "index": 1,
      "wording_history": [{"rule_id": "overbook", "text": "Never overbook", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "n": 5, "passes": 5, "pass_rate": 100, "interval": [57, 100], "thin": true, "present": null, "present_rate": null,
      "total": 5, "findings": 0, "suppressed": 0, "patterns": 0, "fails": 0, "fail_rate": 0, "skip_rate": null,
      "not_counted": 0, "not_counted_pct": 0
     }
    ]
   }
  },
  {
   "name": "an unknown procedure", "ask": {"procedure": "nope"}, "status": 404,
   "answer": {"detail": "no procedure \"nope\""}
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12", "procedure": "claim"},
   "only": ["rules", "warning_impact"],
   "answer": {
    "rules": [
     {
      "procedure_id": "claim", "lineage_id": "sign", "rule_order": 1, "rule_id": "sign", "text": "sign", "kind": "step",
      "index": 1, "wording_history": [{"rule_id": "sign", "text": "sign", "from_release": 5}], "reworded_in": null,
      "reviewed": 2, "checker_precision": {"n": 2, "passes": 2, "pass_rate": 100, "interval": [34, 100], "thin": true},
      "n": 16, "passes": 10, "pass_rate": 63, "interval": [39, 82], "thin": false, "present": null,
      "present_rate": null, "total": 16, "findings": 6, "suppressed": 0, "patterns": 2, "fails": 6, "fail_rate": 38,
      "skip_rate": 25, "not_counted": 0, "not_counted_pct": 0
     },
     {
      "procedure_id": "claim", "lineage_id": "stamp", "rule_order": 2, "rule_id": "stamp", "text": "Stamp it twice",
      "kind": "step", "index": 2,
      "wording_history": [
       {"rule_id": "stamp", "text": "stamp", "from_release": 5},
       {"rule_id": "stamp", "text": "Stamp it", "from_release": 6},
       {"rule_id": "stamp", "text": "Stamp it twice", "from_release": 6}
      ],
      "reworded_in": 6, "reviewed": 1,
      "checker_precision": {"n": 1, "passes": 1, "pass_rate": 100, "interval": [21, 100], "thin": true}, "n": 16,
      "passes": 10, "pass_rate": 63, "interval": [39, 82], "thin": false, "present": null, "present_rate": null,
      "total": 16, "findings": 6, "suppressed": 0, "patterns": 2, "fails": 6, "fail_rate": 38, "skip_rate": 25,
      "not_counted": 0, "not_counted_pct": 0
     },
     {
      "procedure_id": "claim", "lineage_id": "weigh", "rule_order": 3, "rule_id": "weigh", "text": "weigh",
      "kind": "step", "index": 3, "wording_history": [{"rule_id": "weigh", "text": "weigh", "from_release": 5}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true}, "n": 4,
      "passes": 2, "pass_rate": 50, "interval": [15, 85], "thin": true, "present": null, "present_rate": null,
      "total": 16, "findings": 2, "suppressed": 0, "patterns": 0, "fails": 2, "fail_rate": 50, "skip_rate": 50,
      "not_counted": 12, "not_counted_pct": 75
     },
     {
      "procedure_id": "claim", "lineage_id": "lie", "rule_order": 4, "rule_id": "lie", "text": "lie", "kind": "never",
      "index": 1, "wording_history": [{"rule_id": "lie", "text": "lie", "from_release": 5}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "n": 16, "passes": 14, "pass_rate": 88, "interval": [64, 97], "thin": false, "present": null,
      "present_rate": null, "total": 16, "findings": 2, "suppressed": 0, "patterns": 0, "fails": 2, "fail_rate": 13,
      "skip_rate": null, "not_counted": 0, "not_counted_pct": 0
     },
     {
      "procedure_id": "claim", "lineage_id": "leak", "rule_order": 5, "rule_id": "leak", "text": "leak",
      "kind": "never", "index": 2, "wording_history": [{"rule_id": "leak", "text": "leak", "from_release": 5}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true}, "n": 16,
      "passes": 14, "pass_rate": 88, "interval": [64, 97], "thin": false, "present": null, "present_rate": null,
      "total": 16, "findings": 2, "suppressed": 0, "patterns": 0, "fails": 2, "fail_rate": 13, "skip_rate": null,
      "not_counted": 0, "not_counted_pct": 0
     },
     {
      "procedure_id": "claim", "lineage_id": "upset", "rule_order": 6, "rule_id": "upset", "text": "upset",
      "kind": "warning", "index": 1, "wording_history": [{"rule_id": "upset", "text": "upset", "from_release": 5}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true}, "n": 16,
      "passes": null, "pass_rate": null, "interval": null, "thin": false, "present": 6, "present_rate": 38, "total": 16,
      "findings": 2, "suppressed": 0, "patterns": 0, "fails": 0, "fail_rate": null, "skip_rate": null, "not_counted": 0,
      "not_counted_pct": 0
     },
     {
      "procedure_id": "claim", "lineage_id": "lost", "rule_order": 7, "rule_id": "lost", "text": "lost",
      "kind": "warning", "index": 2, "wording_history": [{"rule_id": "lost", "text": "lost", "from_release": 5}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true}, "n": 16,
      "passes": null, "pass_rate": null, "interval": null, "thin": false, "present": 6, "present_rate": 38, "total": 16,
      "findings": 2, "suppressed": 0, "patterns": 0, "fails": 0, "fail_rate": null, "skip_rate": null, "not_counted": 0,
      "not_counted_pct": 0
     }
    ],
    "warning_impact": [
     {
      "rule_id": "upset", "text": "upset", "present_n": 6, "present_pass_rate": 0, "absent_n": 10,
      "absent_pass_rate": 80, "delta_points": null, "rule_order": 6
     },
     {
      "rule_id": "lost", "text": "lost", "present_n": 6, "present_pass_rate": 0, "absent_n": 10, "absent_pass_rate": 80,
      "delta_points": null, "rule_order": 7
     }
    ]
   }
  },
  {
   "name": "one release", "ask": {"procedure": "booking", "release": ["1"]}, "only": ["release_split"],
   "answer": {"release_split": null}
  }
 ]
}
{% endcall %}
