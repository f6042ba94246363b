{% call worked_answers(ref('preview_verdicts')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15", "procedure": "refund"},
 "questions": [
  {
   "name": "a reworded step", "ask": {"rule_id": "verify_id"},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": "refund", "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5},
    "targets": [
     {
      "failure_mode": null, "verdict": "real", "own_verdict": "real", "findings": 18,
      "effects": [
       {"verdict": "real", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "acceptable", "suppresses": 13, "restores": 0, "suppresses_in_window": 9, "restores_in_window": 0},
       {"verdict": "sop_wrong", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {
        "verdict": "checker_wrong", "suppresses": 11, "restores": 0, "suppresses_in_window": 7, "restores_in_window": 0
       },
       {"verdict": null, "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0}
      ]
     },
     {
      "failure_mode": "rushed", "verdict": "real", "own_verdict": null, "findings": 8,
      "effects": [
       {"verdict": "real", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "acceptable", "suppresses": 8, "restores": 0, "suppresses_in_window": 6, "restores_in_window": 0},
       {"verdict": "sop_wrong", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "checker_wrong", "suppresses": 6, "restores": 0, "suppresses_in_window": 4, "restores_in_window": 0},
       {"verdict": null, "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0}
      ]
     },
     {
      "failure_mode": "guessed", "verdict": "checker_wrong", "own_verdict": "checker_wrong", "findings": 5,
      "effects": [
       {"verdict": "real", "suppresses": 0, "restores": 4, "suppresses_in_window": 0, "restores_in_window": 2},
       {"verdict": "acceptable", "suppresses": 1, "restores": 0, "suppresses_in_window": 1, "restores_in_window": 0},
       {"verdict": "sop_wrong", "suppresses": 0, "restores": 4, "suppresses_in_window": 0, "restores_in_window": 2},
       {"verdict": "checker_wrong", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": null, "suppresses": 0, "restores": 4, "suppresses_in_window": 0, "restores_in_window": 2}
      ]
     },
     {
      "failure_mode": "late", "verdict": "real", "own_verdict": null, "findings": 1,
      "effects": [
       {"verdict": "real", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "acceptable", "suppresses": 1, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "sop_wrong", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "checker_wrong", "suppresses": 1, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": null, "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0}
      ]
     },
     {
      "failure_mode": "tone", "verdict": "real", "own_verdict": null, "findings": 1,
      "effects": [
       {"verdict": "real", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "acceptable", "suppresses": 1, "restores": 0, "suppresses_in_window": 1, "restores_in_window": 0},
       {"verdict": "sop_wrong", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "checker_wrong", "suppresses": 1, "restores": 0, "suppresses_in_window": 1, "restores_in_window": 0},
       {"verdict": null, "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0}
      ]
     },
     {
      "failure_mode": "vague", "verdict": "real", "own_verdict": null, "findings": 1,
      "effects": [
       {"verdict": "real", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "acceptable", "suppresses": 1, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "sop_wrong", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "checker_wrong", "suppresses": 1, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": null, "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0}
      ]
     }
    ]
   }
  },
  {
   "name": "a never rule, in part of the week", "ask": {"rule_id": "promise", "start": "2026-03-12T08:30:00Z"},
   "only": ["targets"],
   "answer": {
    "targets": [
     {
      "failure_mode": null, "verdict": null, "own_verdict": null, "findings": 11,
      "effects": [
       {"verdict": "real", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "acceptable", "suppresses": 10, "restores": 0, "suppresses_in_window": 1, "restores_in_window": 0},
       {"verdict": "sop_wrong", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "checker_wrong", "suppresses": 9, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": null, "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0}
      ]
     },
     {
      "failure_mode": "rushed", "verdict": null, "own_verdict": null, "findings": 1,
      "effects": [
       {"verdict": "real", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "acceptable", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "sop_wrong", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": "checker_wrong", "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0},
       {"verdict": null, "suppresses": 0, "restores": 0, "suppresses_in_window": 0, "restores_in_window": 0}
      ]
     }
    ]
   }
  }
 ]
}
{% endcall %}
