{% call worked_answers(ref('overview')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15"},
 "questions": [
  {
   "name": "the week", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": null, "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5},
    "tiles": {
     "current": {
      "sessions_checked": 31, "followed": 14, "need_attention": 9, "partial": 7, "not_measurable": 1,
      "measurable_sessions": 30, "followed_pct": 47, "need_attention_pct": 30, "excluded": 3, "in_progress": 4,
      "failed": 2, "unrated": 1, "checks": 43, "measurable_checks": 39, "followed_checks": 20, "pass_rate": 51,
      "interval": [36, 66], "thin": false, "mean_score": 0.492, "goal_n": 32, "goal_rate": 72, "never_violations": 3,
      "suppressed": 5, "multi_problem_sessions": 7
     },
     "prior": {
      "sessions_checked": 12, "followed": 9, "need_attention": 2, "partial": 1, "not_measurable": 0,
      "measurable_sessions": 12, "followed_pct": 75, "need_attention_pct": 17, "excluded": 1, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 15, "measurable_checks": 15, "followed_checks": 12, "pass_rate": 80,
      "interval": [55, 93], "thin": false, "mean_score": 1, "goal_n": 13, "goal_rate": 77, "never_violations": 1,
      "suppressed": 0, "multi_problem_sessions": 0
     },
     "delta_points": {"followed_pct": -28, "need_attention_pct": 13, "pass_rate": -29, "goal_rate": -5},
     "delta_pct": {
      "sessions_checked": 158, "followed": 56, "need_attention": 350, "excluded": 200, "never_violations": 200
     }
    },
    "trend": {
     "bucket": "day",
     "buckets": [
      {
       "start": "2026-03-09T00:00:00Z", "bucket": "2026-03-09", "followed": 6, "partial": 0, "deviated": 0,
       "not_measurable": 0, "measurable_sessions": 6, "measurable_checks": 9, "pass_rate": 100, "mean_score": 0.875,
       "followed_pct": 100
      },
      {
       "start": "2026-03-10T00:00:00Z", "bucket": "2026-03-10", "followed": 4, "partial": 2, "deviated": 2,
       "not_measurable": 1, "measurable_sessions": 8, "measurable_checks": 10, "pass_rate": 50, "mean_score": 0,
       "followed_pct": 50
      },
      {
       "start": "2026-03-11T00:00:00Z", "bucket": "2026-03-11", "followed": 0, "partial": 0, "deviated": 0,
       "not_measurable": 0, "measurable_sessions": 0, "measurable_checks": 0, "pass_rate": null, "mean_score": null,
       "followed_pct": null
      },
      {
       "start": "2026-03-12T00:00:00Z", "bucket": "2026-03-12", "followed": 0, "partial": 1, "deviated": 7,
       "not_measurable": 0, "measurable_sessions": 8, "measurable_checks": 11, "pass_rate": 9, "mean_score": 0.4,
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
       "start": "2026-03-15T00:00:00Z", "bucket": "2026-03-15", "followed": 4, "partial": 4, "deviated": 0,
       "not_measurable": 0, "measurable_sessions": 8, "measurable_checks": 9, "pass_rate": 56, "mean_score": null,
       "followed_pct": 50
      }
     ],
     "releases": [
      {"release": 1, "first_session": "2026-03-09T00:00:00Z"}, {"release": 2, "first_session": "2026-03-10T20:00:00Z"}
     ]
    },
    "scoreboard": [
     {
      "procedure_name": "tone", "procedure_id": "tone", "checks": 4, "measurable": 4, "followed": 2, "partial": 0,
      "deviated": 2, "not_measurable": 0, "excluded": 0, "never_violations": 0, "suppressed": 0, "prior_measurable": 1,
      "prior_followed": 1, "mean_score": 0.5, "pass_rate": 50, "thin": true, "prior_pass_rate": 100,
      "delta_points": -50, "open_patterns": 0, "top_failing_rules": [], "audit": null
     },
     {
      "procedure_name": "Book a visit", "procedure_id": "booking", "checks": 11, "measurable": 10, "followed": 5,
      "partial": 4, "deviated": 1, "not_measurable": 1, "excluded": 0, "never_violations": 1, "suppressed": 0,
      "prior_measurable": 2, "prior_followed": 1, "mean_score": 0.475, "pass_rate": 50, "thin": false,
      "prior_pass_rate": 50, "delta_points": 0, "open_patterns": 2,
      "top_failing_rules": [{"rule_id": "overbook", "text": "Never overbook", "n": 11, "fails": 1, "fail_rate": 9}],
      "audit": {
       "n": 1, "passed_n": 0, "failed_n": 1, "first_at": "2026-03-10T20:00:00Z", "last_at": "2026-03-10T20:00:00Z",
       "missed": 0, "false_alarms": 0, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
       "reason": "Too few checks are audited.", "needed": 9
      }
     },
     {
      "procedure_name": "Refund an order", "procedure_id": "refund", "checks": 28, "measurable": 25, "followed": 13,
      "partial": 5, "deviated": 7, "not_measurable": 3, "excluded": 2, "never_violations": 2, "suppressed": 5,
      "prior_measurable": 12, "prior_followed": 10, "mean_score": null, "pass_rate": 52, "thin": false,
      "prior_pass_rate": 83, "delta_points": -31, "open_patterns": 11,
      "top_failing_rules": [
       {"rule_id": "verify_id", "text": "Ask for a photo", "n": 23, "fails": 10, "fail_rate": 43},
       {"rule_id": "recap", "text": "Recap what was agreed", "n": 11, "fails": 2, "fail_rate": 18}
      ],
      "audit": {
       "n": 24, "passed_n": 11, "failed_n": 13, "first_at": "2026-03-09T00:00:00Z", "last_at": "2026-03-15T12:00:00Z",
       "missed": 3, "false_alarms": 4, "pass_rate": 49, "interval": [31, 68], "recall": 76, "disagrees": false,
       "reason": null, "needed": 0
      }
     }
    ]
   }
  },
  {
   "name": "parts of days, by voice",
   "ask": {"start": "2026-03-09T14:30:00Z", "end": "2026-03-12T09:00:00Z", "channel": "voice"},
   "only": ["tiles", "scoreboard"],
   "answer": {
    "tiles": {
     "current": {
      "sessions_checked": 8, "followed": 4, "need_attention": 3, "partial": 0, "not_measurable": 1,
      "measurable_sessions": 7, "followed_pct": 57, "need_attention_pct": 43, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 11, "measurable_checks": 10, "followed_checks": 6, "pass_rate": 60,
      "interval": [29, 85], "thin": false, "mean_score": 0.375, "goal_n": 8, "goal_rate": 50, "never_violations": 1,
      "suppressed": 1, "multi_problem_sessions": 1
     },
     "prior": {
      "sessions_checked": 4, "followed": 4, "need_attention": 0, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 4, "followed_pct": 100, "need_attention_pct": 0, "excluded": 1, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 5, "measurable_checks": 5, "followed_checks": 5, "pass_rate": 100,
      "interval": [48, 100], "thin": true, "mean_score": null, "goal_n": 5, "goal_rate": 100, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0
     },
     "delta_points": {"followed_pct": -43, "need_attention_pct": 43, "pass_rate": -40, "goal_rate": -50},
     "delta_pct": {
      "sessions_checked": 100, "followed": 0, "need_attention": null, "excluded": -100, "never_violations": null
     }
    },
    "scoreboard": [
     {
      "procedure_name": "tone", "procedure_id": "tone", "checks": 1, "measurable": 1, "followed": 0, "partial": 0,
      "deviated": 1, "not_measurable": 0, "excluded": 0, "never_violations": 0, "suppressed": 0, "prior_measurable": 0,
      "prior_followed": 0, "mean_score": 0, "pass_rate": 0, "thin": true, "prior_pass_rate": null, "delta_points": null,
      "open_patterns": 0, "top_failing_rules": [], "audit": null
     },
     {
      "procedure_name": "Book a visit", "procedure_id": "booking", "checks": 2, "measurable": 2, "followed": 1,
      "partial": 0, "deviated": 1, "not_measurable": 0, "excluded": 0, "never_violations": 1, "suppressed": 0,
      "prior_measurable": 1, "prior_followed": 1, "mean_score": 0.75, "pass_rate": 50, "thin": true,
      "prior_pass_rate": 100, "delta_points": -50, "open_patterns": 1, "top_failing_rules": [],
      "audit": {
       "n": 1, "passed_n": 0, "failed_n": 1, "first_at": "2026-03-10T20:00:00Z", "last_at": "2026-03-10T20:00:00Z",
       "missed": 0, "false_alarms": 0, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
       "reason": "Too few checks are audited.", "needed": 9
      }
     },
     {
      "procedure_name": "Refund an order", "procedure_id": "refund", "checks": 8, "measurable": 7, "followed": 5,
      "partial": 1, "deviated": 1, "not_measurable": 1, "excluded": 0, "never_violations": 0, "suppressed": 1,
      "prior_measurable": 4, "prior_followed": 4, "mean_score": null, "pass_rate": 71, "thin": true,
      "prior_pass_rate": 100, "delta_points": -29, "open_patterns": 1, "top_failing_rules": [],
      "audit": {
       "n": 7, "passed_n": 4, "failed_n": 3, "first_at": "2026-03-09T14:40:00Z", "last_at": "2026-03-12T08:00:00Z",
       "missed": 0, "false_alarms": 1, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
       "reason": "Too few checks are audited.", "needed": 3
      }
     }
    ]
   }
  },
  {
   "name": "this month in New York, one plan",
   "ask": {
    "start": null, "end": "2026-03-12T12:30:00Z", "window": "this_month", "tz": "America/New_York",
    "attributes": {"plan": ["free", "trial"]}
   },
   "only": ["filters", "tiles"],
   "answer": {
    "filters": {
     "start": "2026-03-01T05:00:00Z", "end": "2026-03-12T12:30:00Z", "prior_start": "2026-02-01T05:00:00Z",
     "prior_end": "2026-02-12T13:30:00Z", "timezone": "America/New_York", "agent": null, "release": [], "channel": null,
     "test": null, "procedure": null, "attributes": {"plan": ["free", "trial"]}
    },
    "tiles": {
     "current": {
      "sessions_checked": 13, "followed": 7, "need_attention": 4, "partial": 2, "not_measurable": 0,
      "measurable_sessions": 13, "followed_pct": 54, "need_attention_pct": 31, "excluded": 1, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 17, "measurable_checks": 16, "followed_checks": 9, "pass_rate": 56,
      "interval": [33, 77], "thin": false, "mean_score": 0.5, "goal_n": 12, "goal_rate": 67, "never_violations": 1,
      "suppressed": 3, "multi_problem_sessions": 1
     },
     "prior": {
      "sessions_checked": 0, "followed": 0, "need_attention": 0, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 0, "followed_pct": null, "need_attention_pct": null, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 0, "measurable_checks": 0, "followed_checks": 0, "pass_rate": null,
      "interval": null, "thin": true, "mean_score": null, "goal_n": 0, "goal_rate": null, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0
     },
     "delta_points": {"followed_pct": null, "need_attention_pct": null, "pass_rate": null, "goal_rate": null},
     "delta_pct": {
      "sessions_checked": null, "followed": null, "need_attention": null, "excluded": null, "never_violations": null
     }
    }
   }
  },
  {
   "name": "weeks", "ask": {"start": "2026-02-09", "end": "2026-03-17"}, "only": ["trend"],
   "answer": {
    "trend": {
     "bucket": "week",
     "buckets": [
      {
       "start": "2026-02-09T00:00:00Z", "bucket": "2026-02-09", "followed": 1, "partial": 0, "deviated": 0,
       "not_measurable": 0, "measurable_sessions": 1, "measurable_checks": 1, "pass_rate": 100, "mean_score": null,
       "followed_pct": 100
      },
      {
       "start": "2026-02-16T00:00:00Z", "bucket": "2026-02-16", "followed": 0, "partial": 0, "deviated": 0,
       "not_measurable": 0, "measurable_sessions": 0, "measurable_checks": 0, "pass_rate": null, "mean_score": null,
       "followed_pct": null
      },
      {
       "start": "2026-02-23T00:00:00Z", "bucket": "2026-02-23", "followed": 0, "partial": 0, "deviated": 0,
       "not_measurable": 0, "measurable_sessions": 0, "measurable_checks": 0, "pass_rate": null, "mean_score": null,
       "followed_pct": null
      },
      {
       "start": "2026-03-02T00:00:00Z", "bucket": "2026-03-02", "followed": 9, "partial": 1, "deviated": 2,
       "not_measurable": 0, "measurable_sessions": 12, "measurable_checks": 15, "pass_rate": 80, "mean_score": 1,
       "followed_pct": 75
      },
      {
       "start": "2026-03-09T00:00:00Z", "bucket": "2026-03-09", "followed": 14, "partial": 7, "deviated": 9,
       "not_measurable": 1, "measurable_sessions": 30, "measurable_checks": 39, "pass_rate": 51, "mean_score": 0.492,
       "followed_pct": 47
      },
      {
       "start": "2026-03-16T00:00:00Z", "bucket": "2026-03-16", "followed": 3, "partial": 0, "deviated": 3,
       "not_measurable": 0, "measurable_sessions": 6, "measurable_checks": 8, "pass_rate": 50, "mean_score": null,
       "followed_pct": 50
      }
     ],
     "releases": [
      {"release": 1, "first_session": "2026-02-10T09:00:00Z"}, {"release": 2, "first_session": "2026-03-10T20:00:00Z"},
      {"release": 3, "first_session": "2026-03-17T00:00:00Z"}
     ]
    }
   }
  },
  {
   "name": "a tie in pass rates, over one day",
   "ask": {"start": null, "end": "2026-03-12T23:00:00Z", "window": "24h", "channel": "chat"}, "only": ["scoreboard"],
   "answer": {
    "scoreboard": [
     {
      "procedure_name": "Refund an order", "procedure_id": "refund", "checks": 4, "measurable": 4, "followed": 0,
      "partial": 0, "deviated": 4, "not_measurable": 0, "excluded": 0, "never_violations": 1, "suppressed": 2,
      "prior_measurable": 0, "prior_followed": 0, "mean_score": null, "pass_rate": 0, "thin": true,
      "prior_pass_rate": null, "delta_points": null, "open_patterns": 7, "top_failing_rules": [],
      "audit": {
       "n": 4, "passed_n": 0, "failed_n": 4, "first_at": "2026-03-12T08:00:00Z", "last_at": "2026-03-12T22:00:00Z",
       "missed": 0, "false_alarms": 1, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
       "reason": "Too few checks are audited.", "needed": 6
      }
     },
     {
      "procedure_name": "tone", "procedure_id": "tone", "checks": 1, "measurable": 1, "followed": 0, "partial": 0,
      "deviated": 1, "not_measurable": 0, "excluded": 0, "never_violations": 0, "suppressed": 0, "prior_measurable": 0,
      "prior_followed": 0, "mean_score": 0, "pass_rate": 0, "thin": true, "prior_pass_rate": null, "delta_points": null,
      "open_patterns": 0, "top_failing_rules": [], "audit": null
     }
    ]
   }
  },
  {
   "name": "a start after the end", "ask": {"start": "2026-03-16"}, "status": 422,
   "answer": {"detail": "start: it is after end"}
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12"}, "only": ["scoreboard"],
   "answer": {
    "scoreboard": [
     {
      "procedure_name": "claim", "procedure_id": "claim", "checks": 16, "measurable": 16, "followed": 8, "partial": 2,
      "deviated": 6, "not_measurable": 0, "excluded": 0, "never_violations": 4, "suppressed": 0, "prior_measurable": 8,
      "prior_followed": 6, "mean_score": null, "pass_rate": 50, "thin": false, "prior_pass_rate": 75,
      "delta_points": -25, "open_patterns": 9,
      "top_failing_rules": [
       {"rule_id": "sign", "text": "sign", "n": 16, "fails": 6, "fail_rate": 38},
       {"rule_id": "stamp", "text": "Stamp it twice", "n": 16, "fails": 6, "fail_rate": 38}
      ],
      "audit": {
       "n": 3, "passed_n": 2, "failed_n": 1, "first_at": "2026-04-06T09:00:00Z", "last_at": "2026-04-09T09:00:00Z",
       "missed": 1, "false_alarms": 0, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
       "reason": "Too few checks are audited.", "needed": 7
      }
     },
     {
      "procedure_name": "parcel", "procedure_id": "parcel", "checks": 16, "measurable": 16, "followed": 8, "partial": 2,
      "deviated": 6, "not_measurable": 0, "excluded": 0, "never_violations": 4, "suppressed": 0, "prior_measurable": 8,
      "prior_followed": 6, "mean_score": null, "pass_rate": 50, "thin": false, "prior_pass_rate": 75,
      "delta_points": -25, "open_patterns": 9,
      "top_failing_rules": [
       {"rule_id": "sign", "text": "sign", "n": 16, "fails": 6, "fail_rate": 38},
       {"rule_id": "stamp", "text": "Stamp it twice", "n": 16, "fails": 6, "fail_rate": 38}
      ],
      "audit": {
       "n": 1, "passed_n": 0, "failed_n": 1, "first_at": "2026-04-09T09:00:00Z", "last_at": "2026-04-09T09:00:00Z",
       "missed": 0, "false_alarms": 0, "pass_rate": null, "interval": null, "recall": null, "disagrees": null,
       "reason": "Too few checks are audited.", "needed": 9
      }
     },
     {
      "procedure_name": "audit", "procedure_id": "audit", "checks": 16, "measurable": 16, "followed": 8, "partial": 8,
      "deviated": 0, "not_measurable": 0, "excluded": 0, "never_violations": 0, "suppressed": 0, "prior_measurable": 8,
      "prior_followed": 6, "mean_score": null, "pass_rate": 50, "thin": false, "prior_pass_rate": 75,
      "delta_points": -25, "open_patterns": 1,
      "top_failing_rules": [{"rule_id": "count", "text": "count", "n": 16, "fails": 8, "fail_rate": 50}], "audit": null
     }
    ]
   }
  }
 ]
}
{% endcall %}
