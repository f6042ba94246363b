{% call worked_answers(ref('rule')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15", "procedure": "refund"},
 "questions": [
  {
   "name": "a reworded step", "ask": {"rule_id": "verify"},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": "refund", "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5}, "procedure_id": "refund", "lineage_id": "verify",
    "rule_id": "verify_id", "text": "Ask for a photo", "kind": "step", "index": 1,
    "wording_history": [
     {"rule_id": "verify", "text": "Verify the caller", "from_release": 1},
     {"rule_id": "verify_id", "text": "Ask for an ID", "from_release": 2},
     {"rule_id": "verify_id", "text": "Ask for a card", "from_release": 3},
     {"rule_id": "verify_id", "text": "Ask for a photo", "from_release": 3}
    ],
    "reworded_in": 3, "reviewed": 3,
    "checker_precision": {"n": 3, "passes": 3, "pass_rate": 100, "interval": [44, 100], "thin": true},
    "verdict": "real", "pattern": {"name": "Caller not verified", "theme": "Care", "verdict": "real"},
    "wordings": [
     {
      "rule_id": "verify_id", "text": "Ask for a photo", "from_release": 3, "first_seen": "2026-03-18T10:00:00Z",
      "last_seen": "2026-03-18T10:00:00Z", "results": 1
     },
     {
      "rule_id": "verify_id", "text": "Ask for a card", "from_release": 3, "first_seen": "2026-03-18T10:00:00Z",
      "last_seen": "2026-03-18T10:00:00Z", "results": 1
     },
     {
      "rule_id": "verify_id", "text": "Ask for an ID", "from_release": 2, "first_seen": "2026-03-10T20:00:00Z",
      "last_seen": "2026-03-18T09:00:00Z", "results": 26
     },
     {
      "rule_id": "verify", "text": "Verify the caller", "from_release": 1, "first_seen": "2026-02-10T09:00:00Z",
      "last_seen": "2026-03-10T14:00:00Z", "results": 28
     }
    ],
    "links": [
     {"rule_id": "verify_id", "previous_rule_id": "verify", "source": "release", "release": 2, "similarity": null}
    ],
    "overall": {
     "n": 23, "passes": 13, "pass_rate": 57, "interval": [37, 74], "thin": false, "present": null, "present_rate": null
    },
    "releases": [
     {
      "release": 1, "n": 11, "passes": 11, "pass_rate": 100, "interval": [74, 100], "thin": false, "present": null,
      "present_rate": null
     },
     {
      "release": 2, "n": 12, "passes": 2, "pass_rate": 17, "interval": [5, 45], "thin": false, "present": null,
      "present_rate": null
     }
    ],
    "agents": [
     {
      "agent": "ada", "n": 22, "passes": 12, "pass_rate": 55, "interval": [35, 73], "thin": false, "present": null,
      "present_rate": null
     },
     {
      "agent": "bo", "n": 1, "passes": 1, "pass_rate": 100, "interval": [21, 100], "thin": true, "present": null,
      "present_rate": null
     }
    ],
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
     }
    ],
    "recent_findings": [
     {
      "session_id": "b12", "started_at": "2026-03-15T11:00:00Z", "rule_id": "verify_id", "status": "out_of_order",
      "override_correct": null, "reason": null, "failure_mode": "rushed",
      "evidence": [{"turn": 2, "quote": "It is done."}]
     },
     {
      "session_id": "b10", "started_at": "2026-03-15T09:00:00Z", "rule_id": "verify_id", "status": "skipped",
      "override_correct": null, "reason": "The checker's reason.", "failure_mode": "tone",
      "evidence": [{"turn": 2, "quote": "Next!"}]
     },
     {
      "session_id": "b09", "started_at": "2026-03-12T22:00:00Z", "rule_id": "verify_id", "status": "skipped",
      "override_correct": null, "reason": "The checker's reason.", "failure_mode": null, "evidence": []
     },
     {
      "session_id": "b08", "started_at": "2026-03-12T13:00:00Z", "rule_id": "verify_id", "status": "skipped",
      "override_correct": null, "reason": null, "failure_mode": "rushed",
      "evidence": [{"turn": 2, "quote": "It is done."}]
     },
     {
      "session_id": "b07", "started_at": "2026-03-12T12:00:00Z", "rule_id": "verify_id", "status": "skipped",
      "override_correct": true, "reason": "The checker's reason.", "failure_mode": "guessed",
      "evidence": [{"turn": 2, "quote": "I know you."}]
     }
    ],
    "verdicts": [
     {
      "rule_id": "verify", "failure_mode": "guessed", "verdict": "checker_wrong", "in_force": true, "note": null,
      "reviewer": null, "received_at": "2026-03-20T00:00:00Z"
     },
     {
      "rule_id": "verify_id", "failure_mode": null, "verdict": "real", "in_force": true, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     },
     {
      "rule_id": "verify", "failure_mode": null, "verdict": "sop_wrong", "in_force": false, "note": "Too vague.",
      "reviewer": "qa", "received_at": "2026-03-20T00:00:00Z"
     }
    ],
    "overrides": [
     {
      "session_id": "b05", "rule_id": "verify_id", "correct": true, "in_force": true, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     },
     {
      "session_id": "b05", "rule_id": "verify_id", "correct": false, "in_force": false, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     },
     {
      "session_id": "b02", "rule_id": "verify_id", "correct": true, "in_force": true, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     },
     {
      "session_id": "b07", "rule_id": "verify_id", "correct": true, "in_force": true, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     }
    ],
    "overrides_total": 4, "next_offset": null
   }
  },
  {
   "name": "only the newest findings and overrides", "ask": {"rule_id": "verify_id", "end": "2026-03-12T08:00:00Z"},
   "thresholds": {"top_recent_findings": 2, "top_overrides": 2}, "only": ["recent_findings", "overrides"],
   "answer": {
    "recent_findings": [
     {
      "session_id": "b04", "started_at": "2026-03-12T08:00:00Z", "rule_id": "verify_id", "status": "skipped",
      "override_correct": null, "reason": "The checker's reason.", "failure_mode": null,
      "evidence": [{"turn": 2, "quote": "It is done."}, {"turn": 5, "quote": "And so on."}]
     },
     {
      "session_id": "b03", "started_at": "2026-03-12T08:00:00Z", "rule_id": "verify_id", "status": "skipped",
      "override_correct": null, "reason": null, "failure_mode": "rushed",
      "evidence": [{"turn": 2, "quote": "Bye then."}]
     }
    ],
    "overrides": [
     {
      "session_id": "b05", "rule_id": "verify_id", "correct": true, "in_force": true, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     },
     {
      "session_id": "b05", "rule_id": "verify_id", "correct": false, "in_force": false, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     }
    ]
   }
  },
  {
   "name": "a warning sign", "ask": {"rule_id": "angry"}, "only": ["overall", "releases", "patterns"],
   "answer": {
    "overall": {
     "n": 27, "passes": null, "pass_rate": null, "interval": null, "thin": false, "present": 13, "present_rate": 48
    },
    "releases": [
     {
      "release": 1, "n": 14, "passes": null, "pass_rate": null, "interval": null, "thin": false, "present": 4,
      "present_rate": 29
     },
     {
      "release": 2, "n": 12, "passes": null, "pass_rate": null, "interval": null, "thin": false, "present": 8,
      "present_rate": 67
     },
     {
      "release": null, "n": 1, "passes": null, "pass_rate": null, "interval": null, "thin": true, "present": 1,
      "present_rate": 100
     }
    ],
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
     }
    ]
   }
  },
  {
   "name": "a step that was published but never run", "ask": {"rule_id": "escalate"},
   "only": ["rule_id", "text", "kind", "index", "wordings", "overall"],
   "answer": {
    "rule_id": "escalate", "text": "Call a manager", "kind": "step", "index": 2, "wordings": [],
    "overall": {
     "n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true, "present": null, "present_rate": null
    }
   }
  },
  {
   "name": "an unknown rule", "ask": {"rule_id": "nope"}, "status": 404,
   "answer": {"detail": "no rule \"nope\" in procedure \"refund\""}
  },
  {
   "name": "a week of ties",
   "ask": {"start": "2026-04-06", "end": "2026-04-12", "procedure": "claim", "rule_id": "sign"},
   "answer": {
    "filters": {
     "start": "2026-04-06T00:00:00Z", "end": "2026-04-12T23:59:59.999999Z", "prior_start": "2026-03-30T00:00:00Z",
     "prior_end": "2026-04-05T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": "claim", "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5}, "procedure_id": "claim", "lineage_id": "sign", "rule_id": "sign",
    "text": "sign", "kind": "step", "index": 1,
    "wording_history": [{"rule_id": "sign", "text": "sign", "from_release": 5}], "reworded_in": null, "reviewed": 2,
    "checker_precision": {"n": 2, "passes": 2, "pass_rate": 100, "interval": [34, 100], "thin": true},
    "verdict": "real", "pattern": {"name": null, "theme": "Forms", "verdict": "real"},
    "wordings": [
     {
      "rule_id": "sign", "text": "sign", "from_release": 5, "first_seen": "2026-03-31T09:00:00Z",
      "last_seen": "2026-04-11T09:00:00Z", "results": 24
     }
    ],
    "links": [],
    "overall": {
     "n": 16, "passes": 10, "pass_rate": 63, "interval": [39, 82], "thin": false, "present": null, "present_rate": null
    },
    "releases": [
     {
      "release": 5, "n": 8, "passes": 6, "pass_rate": 75, "interval": [41, 93], "thin": true, "present": null,
      "present_rate": null
     },
     {
      "release": 6, "n": 8, "passes": 4, "pass_rate": 50, "interval": [22, 78], "thin": true, "present": null,
      "present_rate": null
     }
    ],
    "agents": [
     {
      "agent": "di", "n": 8, "passes": 5, "pass_rate": 63, "interval": [31, 86], "thin": true, "present": null,
      "present_rate": null
     },
     {
      "agent": "ed", "n": 8, "passes": 5, "pass_rate": 63, "interval": [31, 86], "thin": true, "present": null,
      "present_rate": null
     }
    ],
    "patterns": [
     {
      "procedure_id": "claim", "lineage_id": "sign", "name": "sign", "theme_name": "Forms", "verdict": "real",
      "findings": 6, "suppressed": 0, "reviewed": 2, "confirmed": 2,
      "rule": {"rule_id": "sign", "kind": "step", "text": "sign", "index": 1},
      "session_ids": ["h4b", "h4a", "h1b", "h1a", "g3b", "g3a"],
      "examples": [{"quote": "Never mind.", "session_id": "h4b"}, {"quote": "Later.", "session_id": "h4a"}],
      "sub_patterns": [
       {
        "name": "blind", "verdict": "real", "findings": 3, "suppressed": 0, "session_ids": ["h4a", "h1a", "g3a"],
        "examples": [{"quote": "Later.", "session_id": "h4a"}]
       },
       {
        "name": "hasty", "verdict": "sop_wrong", "findings": 3, "suppressed": 0, "session_ids": ["h4b", "h1b", "g3b"],
        "examples": [{"quote": "Never mind.", "session_id": "h4b"}]
       }
      ]
     }
    ],
    "recent_findings": [
     {
      "session_id": "h4b", "rule_id": "sign", "override_correct": null, "status": "out_of_order", "reason": null,
      "failure_mode": "hasty", "started_at": "2026-04-11T09:00:00Z", "evidence": [{"turn": 1, "quote": "Never mind."}]
     },
     {
      "session_id": "h4a", "rule_id": "sign", "override_correct": null, "status": "out_of_order", "reason": null,
      "failure_mode": "blind", "started_at": "2026-04-11T09:00:00Z", "evidence": [{"turn": 1, "quote": "Later."}]
     },
     {
      "session_id": "h1b", "rule_id": "sign", "override_correct": true, "status": "skipped", "reason": null,
      "failure_mode": "hasty", "started_at": "2026-04-09T09:00:00Z", "evidence": [{"turn": 1, "quote": "Never mind."}]
     },
     {
      "session_id": "h1a", "rule_id": "sign", "override_correct": true, "status": "skipped", "reason": null,
      "failure_mode": "blind", "started_at": "2026-04-09T09:00:00Z", "evidence": [{"turn": 1, "quote": "Later."}]
     },
     {
      "session_id": "g3b", "rule_id": "sign", "override_correct": null, "status": "skipped", "reason": null,
      "failure_mode": "hasty", "started_at": "2026-04-07T09:00:00Z", "evidence": [{"turn": 1, "quote": "Never mind."}]
     }
    ],
    "verdicts": [
     {
      "rule_id": "sign", "failure_mode": null, "verdict": "real", "in_force": true, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     },
     {
      "rule_id": "sign", "failure_mode": "hasty", "verdict": "sop_wrong", "in_force": true, "note": null,
      "reviewer": null, "received_at": "2026-03-20T00:00:00Z"
     },
     {
      "rule_id": "sign", "failure_mode": null, "verdict": "acceptable", "in_force": false, "note": null,
      "reviewer": null, "received_at": "2026-03-20T00:00:00Z"
     }
    ],
    "overrides": [
     {
      "session_id": "h1a", "rule_id": "sign", "correct": true, "in_force": true, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     },
     {
      "session_id": "h1b", "rule_id": "sign", "correct": true, "in_force": true, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     },
     {
      "session_id": "h1a", "rule_id": "sign", "correct": false, "in_force": false, "note": null, "reviewer": null,
      "received_at": "2026-03-20T00:00:00Z"
     }
    ],
    "overrides_total": 3, "next_offset": null
   }
  },
  {
   "name": "a new wording that was never run", "ask": {"rule_id": "confirm"}, "only": ["wordings"],
   "answer": {
    "wordings": [
     {
      "rule_id": "confirm", "text": "Confirm the amount", "from_release": 1, "first_seen": "2026-02-10T09:00:00Z",
      "last_seen": "2026-03-17T12:00:00Z", "results": 51
     }
    ]
   }
  }
 ]
}
{% endcall %}
