{% call worked_answers(ref('compare_versions')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15", "limit": 1000},
 "questions": [
  {
   "name": "a test with its split", "ask": {"test": "wording", "split": [1, 3]},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": "wording", "procedure": null, "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5}, "tolerance": 10, "sequential": false,
    "versions": [
     {
      "id": "9a029c5668f72584", "label": "A", "version_ids": ["9a029c5668f72584"], "agent": "ada", "release": 1,
      "config_hash": "666eabf02c966220", "config": {"heat": 1}, "prompt": "warm", "sessions": 14, "checked": 14,
      "first_at": "2026-03-09T00:00:00Z", "last_at": "2026-03-10T14:00:00Z", "cost_per_session_usd": 0.006038,
      "cost_per_followed_usd": 0.008454, "unpriced_calls": 1, "partly_priced_calls": 0, "letter_order": 1
     },
     {
      "id": "cc1e00b63d7e6e5c", "label": "B", "version_ids": ["cc1e00b63d7e6e5c"], "agent": "ada", "release": 2,
      "config_hash": "a83a9b6410742b09", "config": {"heat": 1}, "prompt": "curt", "sessions": 13, "checked": 12,
      "first_at": "2026-03-10T20:00:00Z", "last_at": "2026-03-15T13:10:00Z", "cost_per_session_usd": 0.288267,
      "cost_per_followed_usd": 3.459203, "unpriced_calls": 3, "partly_priced_calls": 1, "letter_order": 2
     },
     {
      "id": "8d17d65d49a9e956", "label": "C", "version_ids": ["8d17d65d49a9e956"], "agent": "bo", "release": 2,
      "config_hash": "666eabf02c966220", "config": {"heat": 1}, "prompt": "warm", "sessions": 1, "checked": 1,
      "first_at": "2026-03-15T12:00:00Z", "last_at": "2026-03-15T12:00:00Z", "cost_per_session_usd": null,
      "cost_per_followed_usd": null, "unpriced_calls": 1, "partly_priced_calls": 0, "letter_order": 3
     }
    ],
    "versions_total": 3, "next_cursor": null,
    "tests": [{"name": "wording", "sessions": 28}, {"name": "pace", "sessions": 1}], "untagged": 0,
    "selected": ["9a029c5668f72584", "cc1e00b63d7e6e5c", "8d17d65d49a9e956"], "baseline": "9a029c5668f72584",
    "compared": [
     {
      "id": "9a029c5668f72584", "label": "A", "version_ids": ["9a029c5668f72584"], "agent": "ada", "release": 1,
      "config_hash": "666eabf02c966220", "config": {"heat": 1}, "prompt": "warm", "sessions": 14, "checked": 14,
      "first_at": "2026-03-09T00:00:00Z", "last_at": "2026-03-10T14:00:00Z", "cost_per_session_usd": 0.006038,
      "cost_per_followed_usd": 0.008454, "unpriced_calls": 1, "partly_priced_calls": 0, "letter_order": 1
     },
     {
      "id": "cc1e00b63d7e6e5c", "label": "B", "version_ids": ["cc1e00b63d7e6e5c"], "agent": "ada", "release": 2,
      "config_hash": "a83a9b6410742b09", "config": {"heat": 1}, "prompt": "curt", "sessions": 13, "checked": 12,
      "first_at": "2026-03-10T20:00:00Z", "last_at": "2026-03-15T13:10:00Z", "cost_per_session_usd": 0.288267,
      "cost_per_followed_usd": 3.459203, "unpriced_calls": 3, "partly_priced_calls": 1, "letter_order": 2
     },
     {
      "id": "8d17d65d49a9e956", "label": "C", "version_ids": ["8d17d65d49a9e956"], "agent": "bo", "release": 2,
      "config_hash": "666eabf02c966220", "config": {"heat": 1}, "prompt": "warm", "sessions": 1, "checked": 1,
      "first_at": "2026-03-15T12:00:00Z", "last_at": "2026-03-15T12:00:00Z", "cost_per_session_usd": null,
      "cost_per_followed_usd": null, "unpriced_calls": 1, "partly_priced_calls": 0, "letter_order": 3
     }
    ],
    "differs": ["agent", "release", "prompt"],
    "sample_ratio": {
     "chi_squared": 12.19047619, "degrees_of_freedom": 1, "p_value": 0.0004803411999818707, "flagged": true,
     "arms": [
      {"config_hash": "666eabf02c966220", "label": "A", "sessions": 15, "weight": 1, "expected": 7},
      {"config_hash": "a83a9b6410742b09", "label": "B", "sessions": 13, "weight": 3, "expected": 21}
     ]
    },
    "decisions": [
     {
      "version": "cc1e00b63d7e6e5c", "label": "B", "decision": "worse",
      "reasons": [
       "refund, rule verify_id (Ask for a photo) is worse: 1 of 11 results passed, against 11 of 11 before (-98 to -60 points).",
       "The test's sessions do not follow its split: A has 15, not about 7; B has 13, not about 21."
      ],
      "overall": {
       "a": {"n": 17, "passes": 14, "pass_rate": 82, "interval": [59, 94], "thin": false, "mean_score": 0.583},
       "b": {"n": 17, "passes": 3, "pass_rate": 18, "interval": [5, 47], "thin": false, "mean_score": 0.4},
       "decision": "unknown", "delta_points": -64, "delta_interval": [-91, -33], "flag": "regressed",
       "p_value": 0.02148437500000002, "p_adjusted": 0.02148437500000002, "safety_regression": false,
       "sessions_needed": null, "cases_needed": 10, "paired_cases": 12, "broke": 11, "fixed": 1, "flaky": 0,
       "not_run": 0
      }
     },
     {
      "version": "8d17d65d49a9e956", "label": "C", "decision": "unknown",
      "reasons": [
       "The test's sessions do not follow its split: A has 15, not about 7; B has 13, not about 21.",
       "A fall of 10 points is not ruled out: 1 of 1 checks passed, against 14 of 17 before (-57 to +37 points). About 197 more cases a side would settle it."
      ],
      "overall": {
       "a": {"n": 17, "passes": 14, "pass_rate": 82, "interval": [59, 94], "thin": false, "mean_score": 0.583},
       "b": {"n": 1, "passes": 1, "pass_rate": 100, "interval": [21, 100], "thin": true, "mean_score": null},
       "decision": "unknown", "delta_points": null, "delta_interval": [-57, 37], "flag": "thin", "p_value": null,
       "p_adjusted": null, "safety_regression": false, "sessions_needed": 1010, "cases_needed": 197, "paired_cases": 0,
       "broke": 0, "fixed": 0, "flaky": 0, "not_run": 11
      }
     }
    ],
    "winner": null, "cheapest": null,
    "procedures": [
     {
      "procedure_id": "booking", "procedure_name": "Book a visit",
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 3, "passes": 2, "pass_rate": 67, "interval": [21, 94],
        "thin": true, "present": null, "present_rate": null, "mean_score": 0.75, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 3, "goal_n": 2, "goal_rate": 100
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 3, "passes": 1, "pass_rate": 33, "interval": [6, 79],
        "thin": true, "present": null, "present_rate": null, "mean_score": 0.2, "decision": "unknown",
        "delta_points": null, "delta_interval": [-75, 26], "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1443, "triggered": 3, "goal_n": 3, "goal_rate": 67
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1443, "triggered": 1, "goal_n": 0, "goal_rate": null
       }
      ]
     },
     {
      "procedure_id": "refund", "procedure_name": "Refund an order",
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 12, "passes": 11, "pass_rate": 92, "interval": [65, 99],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": null,
        "delta_points": null, "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null,
        "safety_regression": null, "sessions_needed": null, "triggered": 14, "goal_n": 11, "goal_rate": 82
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 12, "passes": 1, "pass_rate": 8, "interval": [1, 35],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": -84, "delta_interval": [-95, -52], "flag": "regressed", "p_value": 0.0063476562499999905,
        "p_adjusted": 0.019042968749999972, "safety_regression": false, "sessions_needed": null, "triggered": 12,
        "goal_n": 11, "goal_rate": 45
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 1, "passes": 1, "pass_rate": 100, "interval": [21, 100],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": [-65, 31], "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 606, "triggered": 1, "goal_n": 1, "goal_rate": 100
       }
      ]
     },
     {
      "procedure_id": "tone", "procedure_name": "tone",
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91],
        "thin": true, "present": null, "present_rate": null, "mean_score": 0.5, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 2, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91],
        "thin": true, "present": null, "present_rate": null, "mean_score": 0.5, "decision": "unknown",
        "delta_points": null, "delta_interval": [-58, 58], "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 2, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 0, "goal_n": 0, "goal_rate": null
       }
      ]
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
      "reworded_in": 1, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 2, "passes": 2, "pass_rate": 100, "interval": [34, 100],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 3, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 3, "passes": 2, "pass_rate": 67, "interval": [21, 94],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": [-92, 30], "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 152, "triggered": 3, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 152, "triggered": 1, "goal_n": 0, "goal_rate": null
       }
      ]
     },
     {
      "procedure_id": "booking", "lineage_id": "overbook", "rule_id": "overbook", "text": "Never overbook",
      "kind": "never", "index": 1,
      "wording_history": [{"rule_id": "overbook", "text": "Never overbook", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 3, "passes": 3, "pass_rate": 100, "interval": [44, 100],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 3, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 3, "passes": 2, "pass_rate": 67, "interval": [21, 94],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": [-75, 21], "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 152, "triggered": 3, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 1, "passes": 1, "pass_rate": 100, "interval": [21, 100],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": [-74, 48], "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 152, "triggered": 1, "goal_n": 0, "goal_rate": null
       }
      ]
     },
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
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 11, "passes": 11, "pass_rate": 100, "interval": [74, 100],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": null,
        "delta_points": null, "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null,
        "safety_regression": null, "sessions_needed": null, "triggered": 13, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 11, "passes": 1, "pass_rate": 9, "interval": [2, 38],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": "worse",
        "delta_points": -91, "delta_interval": [-98, -60], "flag": "regressed", "p_value": 0.001953125,
        "p_adjusted": 0.0078125, "safety_regression": false, "sessions_needed": null, "triggered": 11, "goal_n": 0,
        "goal_rate": null
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 1, "passes": 1, "pass_rate": 100, "interval": [21, 100],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": [-74, 20], "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 152, "triggered": 1, "goal_n": 0, "goal_rate": null
       }
      ]
     },
     {
      "procedure_id": "refund", "lineage_id": "confirm", "rule_id": "confirm", "text": "Confirm the amount",
      "kind": "step", "index": 2,
      "wording_history": [{"rule_id": "confirm", "text": "Confirm the amount", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 12, "passes": 11, "pass_rate": 92, "interval": [65, 99],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": null,
        "delta_points": null, "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null,
        "safety_regression": null, "sessions_needed": null, "triggered": 14, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 12, "passes": 10, "pass_rate": 83, "interval": [55, 95],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": -9, "delta_interval": [-33, 17], "flag": "steady", "p_value": 1, "p_adjusted": 1,
        "safety_regression": false, "sessions_needed": 606, "triggered": 12, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 1, "passes": 1, "pass_rate": 100, "interval": [21, 100],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": [-65, 31], "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 606, "triggered": 1, "goal_n": 0, "goal_rate": null
       }
      ]
     },
     {
      "procedure_id": "refund", "lineage_id": "recap", "rule_id": "recap", "text": "Recap what was agreed",
      "kind": "step", "index": 3,
      "wording_history": [{"rule_id": "recap", "text": "Recap what was agreed", "from_release": 2}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 0, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 10, "passes": 8, "pass_rate": 80, "interval": [49, 94],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 12, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 1, "passes": 1, "pass_rate": 100, "interval": [21, 100],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 1, "goal_n": 0, "goal_rate": null
       }
      ]
     },
     {
      "procedure_id": "refund", "lineage_id": "survey", "rule_id": "survey", "text": "Send the survey", "kind": "step",
      "index": 3, "wording_history": [{"rule_id": "survey", "text": "Send the survey", "from_release": 1}],
      "reworded_in": null, "reviewed": 0,
      "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 11, "passes": 11, "pass_rate": 100, "interval": [74, 100],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": null,
        "delta_points": null, "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null,
        "safety_regression": null, "sessions_needed": null, "triggered": 13, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 152, "triggered": 0, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 152, "triggered": 0, "goal_n": 0, "goal_rate": null
       }
      ]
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
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 14, "passes": 14, "pass_rate": 100, "interval": [78, 100],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": null,
        "delta_points": null, "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null,
        "safety_regression": null, "sessions_needed": null, "triggered": 14, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 11, "passes": 9, "pass_rate": 82, "interval": [52, 95],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": -18, "delta_interval": [-43, 2], "flag": "steady", "p_value": 0.5, "p_adjusted": 1,
        "safety_regression": false, "sessions_needed": 152, "triggered": 11, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 1, "passes": 1, "pass_rate": 100, "interval": [21, 100],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": [-74, 17], "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 152, "triggered": 1, "goal_n": 0, "goal_rate": null
       }
      ]
     },
     {
      "procedure_id": "refund", "lineage_id": "angry", "rule_id": "angry", "text": "The caller is angry",
      "kind": "warning", "index": 1,
      "wording_history": [{"rule_id": "angry", "text": "The caller is angry", "from_release": 1}], "reworded_in": null,
      "reviewed": 0, "checker_precision": {"n": 0, "passes": 0, "pass_rate": null, "interval": null, "thin": true},
      "cells": [
       {
        "version": "9a029c5668f72584", "label": "A", "n": 14, "passes": null, "pass_rate": null, "interval": null,
        "thin": false, "present": 4, "present_rate": 29, "mean_score": null, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 14, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "B", "n": 11, "passes": null, "pass_rate": null, "interval": null,
        "thin": false, "present": 8, "present_rate": 73, "mean_score": null, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 11, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "8d17d65d49a9e956", "label": "C", "n": 1, "passes": null, "pass_rate": null, "interval": null,
        "thin": true, "present": 0, "present_rate": 0, "mean_score": null, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 1, "goal_n": 0, "goal_rate": null
       }
      ]
     }
    ]
   }
  },
  {
   "name": "all versions, with a tie for the last place", "ask": {},
   "only": ["versions", "tests", "untagged", "selected", "baseline", "differs", "procedures"],
   "answer": {
    "versions": [
     {
      "id": "4f48be4c09d3aebd", "label": "A", "version_ids": ["4f48be4c09d3aebd"], "agent": "ada", "release": 1,
      "config_hash": null, "config": {}, "prompt": null, "sessions": 1, "checked": 0,
      "first_at": "2026-03-10T15:00:00Z", "last_at": "2026-03-10T15:00:00Z", "cost_per_session_usd": null,
      "cost_per_followed_usd": null, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 1
     },
     {
      "id": "9a029c5668f72584", "label": "C", "version_ids": ["9a029c5668f72584"], "agent": "ada", "release": 1,
      "config_hash": "666eabf02c966220", "config": {"heat": 1}, "prompt": "warm", "sessions": 14, "checked": 14,
      "first_at": "2026-03-09T00:00:00Z", "last_at": "2026-03-10T14:00:00Z", "cost_per_session_usd": 0.006038,
      "cost_per_followed_usd": 0.008454, "unpriced_calls": 1, "partly_priced_calls": 0, "letter_order": 3
     },
     {
      "id": "cc1e00b63d7e6e5c", "label": "D", "version_ids": ["cc1e00b63d7e6e5c"], "agent": "ada", "release": 2,
      "config_hash": "a83a9b6410742b09", "config": {"heat": 1}, "prompt": "curt", "sessions": 13, "checked": 12,
      "first_at": "2026-03-10T20:00:00Z", "last_at": "2026-03-15T13:10:00Z", "cost_per_session_usd": 0.288267,
      "cost_per_followed_usd": 3.459203, "unpriced_calls": 3, "partly_priced_calls": 1, "letter_order": 4
     },
     {
      "id": "8d17d65d49a9e956", "label": "E", "version_ids": ["8d17d65d49a9e956"], "agent": "bo", "release": 2,
      "config_hash": "666eabf02c966220", "config": {"heat": 1}, "prompt": "warm", "sessions": 1, "checked": 1,
      "first_at": "2026-03-15T12:00:00Z", "last_at": "2026-03-15T12:00:00Z", "cost_per_session_usd": null,
      "cost_per_followed_usd": null, "unpriced_calls": 1, "partly_priced_calls": 0, "letter_order": 5
     },
     {
      "id": "1d80f18634e250e0", "label": "F", "version_ids": ["1d80f18634e250e0"], "agent": "bo", "release": 2,
      "config_hash": null, "config": {}, "prompt": null, "sessions": 2, "checked": 0,
      "first_at": "2026-03-15T13:00:00Z", "last_at": "2026-03-15T14:00:00Z", "cost_per_session_usd": null,
      "cost_per_followed_usd": null, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 6
     },
     {
      "id": "94064fbea8d3d36a", "label": "G", "version_ids": ["94064fbea8d3d36a"], "agent": "ada", "release": 2,
      "config_hash": null, "config": {}, "prompt": null, "sessions": 8, "checked": 2,
      "first_at": "2026-03-15T13:20:00Z", "last_at": "2026-03-15T17:30:00Z", "cost_per_session_usd": null,
      "cost_per_followed_usd": null, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 7
     },
     {
      "id": "fe44a8cccd89edae", "label": "H", "version_ids": ["fe44a8cccd89edae"], "agent": null, "release": null,
      "config_hash": null, "config": {}, "prompt": null, "sessions": 1, "checked": 1,
      "first_at": "2026-03-15T18:00:00Z", "last_at": "2026-03-15T18:00:00Z", "cost_per_session_usd": null,
      "cost_per_followed_usd": null, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 8
     },
     {
      "id": "e3b8157fb0efd9c3", "label": "I", "version_ids": ["e3b8157fb0efd9c3"], "agent": "bo", "release": 2,
      "config_hash": "a83a9b6410742b09", "config": {"heat": 1}, "prompt": "curt", "sessions": 1, "checked": 1,
      "first_at": "2026-03-15T23:59:59.999999Z", "last_at": "2026-03-15T23:59:59.999999Z", "cost_per_session_usd": null,
      "cost_per_followed_usd": null, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 9
     }
    ],
    "tests": [{"name": "wording", "sessions": 28}, {"name": "pace", "sessions": 1}], "untagged": 12,
    "selected": ["4f48be4c09d3aebd", "9a029c5668f72584", "cc1e00b63d7e6e5c", "1d80f18634e250e0", "94064fbea8d3d36a"],
    "baseline": "4f48be4c09d3aebd", "differs": ["agent", "release", "heat", "prompt"],
    "procedures": [
     {
      "procedure_id": "booking", "procedure_name": "Book a visit",
      "cells": [
       {
        "version": "4f48be4c09d3aebd", "label": "A", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 0, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "9a029c5668f72584", "label": "C", "n": 3, "passes": 2, "pass_rate": 67, "interval": [21, 94],
        "thin": true, "present": null, "present_rate": null, "mean_score": 0.75, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 3, "goal_n": 2, "goal_rate": 100
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "D", "n": 3, "passes": 1, "pass_rate": 33, "interval": [6, 79],
        "thin": true, "present": null, "present_rate": null, "mean_score": 0.2, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 3, "goal_n": 3, "goal_rate": 67
       },
       {
        "version": "1d80f18634e250e0", "label": "F", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 0, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "94064fbea8d3d36a", "label": "G", "n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91],
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 2, "goal_n": 2, "goal_rate": 100
       }
      ]
     },
     {
      "procedure_id": "refund", "procedure_name": "Refund an order",
      "cells": [
       {
        "version": "4f48be4c09d3aebd", "label": "A", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 0, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "9a029c5668f72584", "label": "C", "n": 12, "passes": 11, "pass_rate": 92, "interval": [65, 99],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 14, "goal_n": 11, "goal_rate": 82
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "D", "n": 12, "passes": 1, "pass_rate": 8, "interval": [1, 35],
        "thin": false, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 12, "goal_n": 11, "goal_rate": 45
       },
       {
        "version": "1d80f18634e250e0", "label": "F", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 0, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "94064fbea8d3d36a", "label": "G", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 0, "goal_n": 0, "goal_rate": null
       }
      ]
     },
     {
      "procedure_id": "tone", "procedure_name": "tone",
      "cells": [
       {
        "version": "4f48be4c09d3aebd", "label": "A", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": null, "delta_points": null,
        "delta_interval": null, "flag": null, "p_value": null, "p_adjusted": null, "safety_regression": null,
        "sessions_needed": null, "triggered": 0, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "9a029c5668f72584", "label": "C", "n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91],
        "thin": true, "present": null, "present_rate": null, "mean_score": 0.5, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 2, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "cc1e00b63d7e6e5c", "label": "D", "n": 2, "passes": 1, "pass_rate": 50, "interval": [9, 91],
        "thin": true, "present": null, "present_rate": null, "mean_score": 0.5, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 2, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "1d80f18634e250e0", "label": "F", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 0, "goal_n": 0, "goal_rate": null
       },
       {
        "version": "94064fbea8d3d36a", "label": "G", "n": 0, "passes": 0, "pass_rate": null, "interval": null,
        "thin": true, "present": null, "present_rate": null, "mean_score": null, "decision": "unknown",
        "delta_points": null, "delta_interval": null, "flag": "thin", "p_value": null, "p_adjusted": null,
        "safety_regression": false, "sessions_needed": 1565, "triggered": 0, "goal_n": 0, "goal_rate": null
       }
      ]
     }
    ]
   }
  },
  {
   "name": "pooled by config, the worse first",
   "ask": {"test": "wording", "pool": true, "v": ["B", "A", "B"], "limit": 1},
   "thresholds": {"min_n": 3, "error_budget": 0.5},
   "only": ["versions", "selected", "winner", "decisions", "sample_ratio", "next_cursor"],
   "answer": {
    "versions": [
     {
      "id": "9a029c5668f72584", "label": "A", "version_ids": ["8d17d65d49a9e956", "9a029c5668f72584"], "agent": null,
      "release": null, "config_hash": "666eabf02c966220", "config": {"heat": 1}, "prompt": "warm", "sessions": 15,
      "checked": 15, "first_at": "2026-03-09T00:00:00Z", "last_at": "2026-03-15T12:00:00Z",
      "cost_per_session_usd": 0.005636, "cost_per_followed_usd": 0.007685, "unpriced_calls": 2,
      "partly_priced_calls": 0, "letter_order": 1
     }
    ],
    "next_cursor": "3030303030303030303030303030303030303031", "selected": ["cc1e00b63d7e6e5c", "9a029c5668f72584"],
    "sample_ratio": {
     "chi_squared": 0.142857143, "degrees_of_freedom": 1, "p_value": 0.7054569861112734, "flagged": false,
     "arms": [
      {"config_hash": "666eabf02c966220", "label": "A", "sessions": 15, "weight": 1, "expected": 14},
      {"config_hash": "a83a9b6410742b09", "label": "B", "sessions": 13, "weight": 1, "expected": 14}
     ]
    },
    "decisions": [
     {
      "version": "9a029c5668f72584", "label": "A", "decision": "better",
      "reasons": [
       "The pass rate of all checks is better: 15 of 18 checks passed, against 3 of 17 before (+35 to +91 points)."
      ],
      "overall": {
       "a": {"n": 17, "passes": 3, "pass_rate": 18, "interval": [5, 47], "thin": false, "mean_score": 0.4},
       "b": {"n": 18, "passes": 15, "pass_rate": 83, "interval": [61, 94], "thin": false, "mean_score": 0.583},
       "decision": "better", "delta_points": 65, "delta_interval": [35, 91], "flag": "improved",
       "p_value": 0.02148437500000002, "p_adjusted": 0.02148437500000002, "safety_regression": false,
       "sessions_needed": null, "cases_needed": null, "paired_cases": 12, "broke": 2, "fixed": 10, "flaky": 0,
       "not_run": 0
      }
     }
    ],
    "winner": "9a029c5668f72584"
   }
  },
  {
   "name": "a split with no test", "ask": {"split": [1, 1]}, "status": 422,
   "answer": {"detail": "split: it needs a `test`"}
  },
  {"name": "an unknown version", "ask": {"v": ["Z"]}, "status": 404, "answer": {"detail": "no version \"Z\""}},
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12"},
   "only": ["versions", "tests", "selected", "baseline"],
   "answer": {
    "versions": [
     {
      "id": "defa107d1664e0d6", "label": "O", "version_ids": ["defa107d1664e0d6"], "agent": "di", "release": 5,
      "config_hash": "7ef1c7f8fda001ec", "config": {}, "prompt": "long", "sessions": 2, "checked": 2,
      "first_at": "2026-04-06T09:00:00Z", "last_at": "2026-04-07T09:00:00Z", "cost_per_session_usd": 0.003,
      "cost_per_followed_usd": 0.006, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 15
     },
     {
      "id": "0d421bdd5e42679f", "label": "P", "version_ids": ["0d421bdd5e42679f"], "agent": "ed", "release": 5,
      "config_hash": "7ef1c7f8fda001ec", "config": {}, "prompt": "long", "sessions": 2, "checked": 2,
      "first_at": "2026-04-06T09:00:00Z", "last_at": "2026-04-07T09:00:00Z", "cost_per_session_usd": 0.003,
      "cost_per_followed_usd": 0.006, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 16
     },
     {
      "id": "5e7fef9fd56b741f", "label": "Q", "version_ids": ["5e7fef9fd56b741f"], "agent": "di", "release": 5,
      "config_hash": "744d674186f26395", "config": {}, "prompt": "short", "sessions": 2, "checked": 2,
      "first_at": "2026-04-06T10:00:00Z", "last_at": "2026-04-07T09:00:00Z", "cost_per_session_usd": 0.00065,
      "cost_per_followed_usd": 0.00065, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 17
     },
     {
      "id": "b91c65813b1c7bb4", "label": "R", "version_ids": ["b91c65813b1c7bb4"], "agent": "ed", "release": 5,
      "config_hash": "744d674186f26395", "config": {}, "prompt": "short", "sessions": 2, "checked": 2,
      "first_at": "2026-04-06T10:00:00Z", "last_at": "2026-04-07T09:00:00Z", "cost_per_session_usd": 0.00065,
      "cost_per_followed_usd": 0.00065, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 18
     },
     {
      "id": "f53528197b118a92", "label": "S", "version_ids": ["f53528197b118a92"], "agent": "di", "release": 6,
      "config_hash": "7ef1c7f8fda001ec", "config": {}, "prompt": "long", "sessions": 3, "checked": 3,
      "first_at": "2026-04-09T09:00:00Z", "last_at": "2026-04-11T09:00:00Z", "cost_per_session_usd": 0.005333,
      "cost_per_followed_usd": null, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 19
     },
     {
      "id": "ce558fa769ee61db", "label": "T", "version_ids": ["ce558fa769ee61db"], "agent": "ed", "release": 6,
      "config_hash": "7ef1c7f8fda001ec", "config": {}, "prompt": "long", "sessions": 3, "checked": 3,
      "first_at": "2026-04-09T09:00:00Z", "last_at": "2026-04-11T09:00:00Z", "cost_per_session_usd": 0.005333,
      "cost_per_followed_usd": null, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 20
     },
     {
      "id": "a08187e2982a1724", "label": "U", "version_ids": ["a08187e2982a1724"], "agent": "di", "release": 6,
      "config_hash": "744d674186f26395", "config": {}, "prompt": "short", "sessions": 1, "checked": 1,
      "first_at": "2026-04-10T09:00:00Z", "last_at": "2026-04-10T09:00:00Z", "cost_per_session_usd": 0.00065,
      "cost_per_followed_usd": 0.00065, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 21
     },
     {
      "id": "3ba1131a022a711c", "label": "V", "version_ids": ["3ba1131a022a711c"], "agent": "ed", "release": 6,
      "config_hash": "744d674186f26395", "config": {}, "prompt": "short", "sessions": 1, "checked": 1,
      "first_at": "2026-04-10T09:00:00Z", "last_at": "2026-04-10T09:00:00Z", "cost_per_session_usd": 0.00065,
      "cost_per_followed_usd": null, "unpriced_calls": 0, "partly_priced_calls": 0, "letter_order": 22
     }
    ],
    "tests": [{"name": "size", "sessions": 8}, {"name": "speed", "sessions": 8}],
    "selected": ["defa107d1664e0d6", "0d421bdd5e42679f", "5e7fef9fd56b741f", "f53528197b118a92", "ce558fa769ee61db"],
    "baseline": "defa107d1664e0d6"
   }
  },
  {
   "name": "several better than the baseline",
   "ask": {"start": "2026-04-06", "end": "2026-04-12", "v": ["S", "O", "R", "Q"]}, "only": ["selected", "winner"],
   "thresholds": {"min_n": 2, "error_budget": 5.0},
   "answer": {
    "selected": ["f53528197b118a92", "defa107d1664e0d6", "b91c65813b1c7bb4", "5e7fef9fd56b741f"],
    "winner": "b91c65813b1c7bb4"
   }
  },
  {
   "name": "two unknown versions", "ask": {"v": ["ZZ", "ZY"]}, "status": 404, "answer": {"detail": "no version \"ZY\""}
  },
  {
   "name": "a setting that one of three lacks", "ask": {"v": ["C", "D", "G"]}, "only": ["differs", "sample_ratio"],
   "answer": {"differs": ["release", "heat", "prompt"], "sample_ratio": null}
  }
 ]
}
{% endcall %}
