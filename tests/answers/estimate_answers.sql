{% call worked_answers(ref('estimate')) %}
{
 "deployment": {
  "model_prices": {"wren": [9, 9], "lark": [0.25, 1]}, "model_roles": {"check": "heron", "route": "lark"}
 },
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15"},
 "questions": [
  {
   "name": "the roles", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "purpose": null, "provider": null, "attributes": {}
    },
    "sessions": 19, "calls": 31, "repriced_calls": 19, "partly_repriced_calls": 2, "not_repriced_calls": 2,
    "actual_usd": 5.582628, "unpriced_calls": 5, "partly_priced_calls": 1, "estimated_usd": 2.295224,
    "estimated_unpriced_calls": 3, "estimated_partly_priced_calls": 2, "change_usd": -3.288489,
    "newly_priced_usd": 0.001085, "actual_per_session_usd": 0.252349, "estimated_per_session_usd": 0.118798,
    "by_purpose": [
     {
      "purpose": "check", "model": "wren", "calls": 11, "repriced_calls": 10, "partly_repriced_calls": 1,
      "not_repriced_calls": 1, "actual_usd": 2.548944, "unpriced_calls": 2, "partly_priced_calls": 0,
      "estimated_usd": 0.011431, "estimated_unpriced_calls": 1, "estimated_partly_priced_calls": 1,
      "change_usd": -2.538069, "newly_priced_usd": 0.000555, "actual_per_session_usd": 0.134155,
      "estimated_per_session_usd": 0.000602
     },
     {
      "purpose": "theme", "model": null, "calls": 1, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": 1.25, "unpriced_calls": 0, "partly_priced_calls": 0, "estimated_usd": 1.25,
      "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "change_usd": 0, "newly_priced_usd": 0,
      "actual_per_session_usd": 0.065789, "estimated_per_session_usd": 0.065789
     },
     {
      "purpose": "label", "model": null, "calls": 5, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": 0.90118, "unpriced_calls": 0, "partly_priced_calls": 0,
      "estimated_usd": 0.90118, "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "change_usd": 0,
      "newly_priced_usd": 0, "actual_per_session_usd": 0.047431, "estimated_per_session_usd": 0.047431
     },
     {
      "purpose": "route", "model": "lark", "calls": 9, "repriced_calls": 9, "partly_repriced_calls": 1,
      "not_repriced_calls": 0, "actual_usd": 0.751004, "unpriced_calls": 1, "partly_priced_calls": 1,
      "estimated_usd": 0.001114, "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 1,
      "change_usd": -0.75042, "newly_priced_usd": 0.00053, "actual_per_session_usd": 0.000053,
      "estimated_per_session_usd": 0.000056
     },
     {
      "purpose": "review", "model": null, "calls": 3, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": 0.1315, "unpriced_calls": 0, "partly_priced_calls": 0,
      "estimated_usd": 0.1315, "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "change_usd": 0,
      "newly_priced_usd": 0, "actual_per_session_usd": 0.004921, "estimated_per_session_usd": 0.004921
     },
     {
      "purpose": "cluster", "model": null, "calls": 1, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": null, "unpriced_calls": 1, "partly_priced_calls": 0, "estimated_usd": null,
      "estimated_unpriced_calls": 1, "estimated_partly_priced_calls": 0, "change_usd": null, "newly_priced_usd": 0,
      "actual_per_session_usd": null, "estimated_per_session_usd": null
     },
     {
      "purpose": "summary", "model": "owl", "calls": 1, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 1, "actual_usd": null, "unpriced_calls": 1, "partly_priced_calls": 0, "estimated_usd": null,
      "estimated_unpriced_calls": 1, "estimated_partly_priced_calls": 0, "change_usd": null, "newly_priced_usd": 0,
      "actual_per_session_usd": null, "estimated_per_session_usd": null
     }
    ],
    "unpriced": ["owl"]
   }
  },
  {
   "name": "chosen models", "ask": {"models": {"check": "heron", "route": "heron", "review": "wren", "label": "owl"}},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "purpose": null, "provider": null, "attributes": {}
    },
    "sessions": 19, "calls": 31, "repriced_calls": 22, "partly_repriced_calls": 2, "not_repriced_calls": 6,
    "actual_usd": 5.582628, "unpriced_calls": 5, "partly_priced_calls": 1, "estimated_usd": 2.229096,
    "estimated_unpriced_calls": 3, "estimated_partly_priced_calls": 2, "change_usd": -3.360332,
    "newly_priced_usd": 0.0068, "actual_per_session_usd": 0.252349, "estimated_per_session_usd": 0.117072,
    "by_purpose": [
     {
      "purpose": "check", "model": "heron", "calls": 11, "repriced_calls": 10, "partly_repriced_calls": 1,
      "not_repriced_calls": 1, "actual_usd": 2.548944, "unpriced_calls": 2, "partly_priced_calls": 0,
      "estimated_usd": 0.053294, "estimated_unpriced_calls": 1, "estimated_partly_priced_calls": 1,
      "change_usd": -2.49815, "newly_priced_usd": 0.0025, "actual_per_session_usd": 0.134155,
      "estimated_per_session_usd": 0.002805
     },
     {
      "purpose": "theme", "model": null, "calls": 1, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": 1.25, "unpriced_calls": 0, "partly_priced_calls": 0, "estimated_usd": 1.25,
      "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "change_usd": 0, "newly_priced_usd": 0,
      "actual_per_session_usd": 0.065789, "estimated_per_session_usd": 0.065789
     },
     {
      "purpose": "label", "model": "owl", "calls": 5, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 5, "actual_usd": 0.90118, "unpriced_calls": 0, "partly_priced_calls": 0,
      "estimated_usd": null, "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "change_usd": null,
      "newly_priced_usd": 0, "actual_per_session_usd": 0.047431, "estimated_per_session_usd": null
     },
     {
      "purpose": "route", "model": "heron", "calls": 9, "repriced_calls": 9, "partly_repriced_calls": 1,
      "not_repriced_calls": 0, "actual_usd": 0.751004, "unpriced_calls": 1, "partly_priced_calls": 1,
      "estimated_usd": 0.009022, "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 1,
      "change_usd": -0.746282, "newly_priced_usd": 0.0043, "actual_per_session_usd": 0.000053,
      "estimated_per_session_usd": 0.00045
     },
     {
      "purpose": "review", "model": "wren", "calls": 3, "repriced_calls": 3, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": 0.1315, "unpriced_calls": 0, "partly_priced_calls": 0,
      "estimated_usd": 0.0156, "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "change_usd": -0.1159,
      "newly_priced_usd": 0, "actual_per_session_usd": 0.004921, "estimated_per_session_usd": 0.000597
     },
     {
      "purpose": "cluster", "model": null, "calls": 1, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": null, "unpriced_calls": 1, "partly_priced_calls": 0, "estimated_usd": null,
      "estimated_unpriced_calls": 1, "estimated_partly_priced_calls": 0, "change_usd": null, "newly_priced_usd": 0,
      "actual_per_session_usd": null, "estimated_per_session_usd": null
     },
     {
      "purpose": "summary", "model": null, "calls": 1, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": null, "unpriced_calls": 1, "partly_priced_calls": 0, "estimated_usd": null,
      "estimated_unpriced_calls": 1, "estimated_partly_priced_calls": 0, "change_usd": null, "newly_priced_usd": 0,
      "actual_per_session_usd": null, "estimated_per_session_usd": null
     }
    ],
    "unpriced": ["owl"]
   }
  },
  {
   "name": "tiers, errors and sums",
   "ask": {"start": "2026-03-17", "end": "2026-03-18", "models": {"check": "heron", "route": "heron"}},
   "answer": {
    "filters": {
     "start": "2026-03-17T00:00:00Z", "end": "2026-03-18T23:59:59.999999Z", "prior_start": "2026-03-15T00:00:00Z",
     "prior_end": "2026-03-16T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "purpose": null, "provider": null, "attributes": {}
    },
    "sessions": 10, "calls": 419, "repriced_calls": 414, "partly_repriced_calls": 1, "not_repriced_calls": 1,
    "actual_usd": 2.2588, "unpriced_calls": 10, "partly_priced_calls": 2, "estimated_usd": 2.4825,
    "estimated_unpriced_calls": 1, "estimated_partly_priced_calls": 1, "change_usd": 0.0277, "newly_priced_usd": 0.196,
    "actual_per_session_usd": 0.07388, "estimated_per_session_usd": 0.09625,
    "by_purpose": [
     {
      "purpose": "check", "model": "heron", "calls": 405, "repriced_calls": 403, "partly_repriced_calls": 0,
      "not_repriced_calls": 1, "actual_usd": 1.5245, "unpriced_calls": 1, "partly_priced_calls": 0,
      "estimated_usd": 1.5275, "estimated_unpriced_calls": 1, "estimated_partly_priced_calls": 0, "change_usd": 0.003,
      "newly_priced_usd": 0, "actual_per_session_usd": 0.00045, "estimated_per_session_usd": 0.00075
     },
     {
      "purpose": "label", "model": null, "calls": 1, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": 0.35, "unpriced_calls": 0, "partly_priced_calls": 0, "estimated_usd": 0.35,
      "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "change_usd": 0, "newly_priced_usd": 0,
      "actual_per_session_usd": 0.035, "estimated_per_session_usd": 0.035
     },
     {
      "purpose": "theme", "model": null, "calls": 1, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": 0.35, "unpriced_calls": 0, "partly_priced_calls": 0, "estimated_usd": 0.35,
      "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "change_usd": 0, "newly_priced_usd": 0,
      "actual_per_session_usd": 0.035, "estimated_per_session_usd": 0.035
     },
     {
      "purpose": "review", "model": null, "calls": 1, "repriced_calls": 0, "partly_repriced_calls": 0,
      "not_repriced_calls": 0, "actual_usd": 0.033, "unpriced_calls": 0, "partly_priced_calls": 0,
      "estimated_usd": 0.033, "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "change_usd": 0,
      "newly_priced_usd": 0, "actual_per_session_usd": 0.0033, "estimated_per_session_usd": 0.0033
     },
     {
      "purpose": "route", "model": "heron", "calls": 11, "repriced_calls": 11, "partly_repriced_calls": 1,
      "not_repriced_calls": 0, "actual_usd": 0.0013, "unpriced_calls": 9, "partly_priced_calls": 2,
      "estimated_usd": 0.222, "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 1, "change_usd": 0.0247,
      "newly_priced_usd": 0.196, "actual_per_session_usd": 0.00013, "estimated_per_session_usd": 0.0222
     }
    ],
    "unpriced": ["kite", "owl"]
   }
  },
  {
   "name": "a cost with no tokens", "ask": {"start": "2026-04-20", "end": "2026-04-20"}, "only": ["by_purpose"],
   "answer": {
    "by_purpose": [
     {
      "purpose": "check", "model": "wren", "calls": 1, "unpriced_calls": 0, "partly_priced_calls": 0,
      "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "repriced_calls": 0, "not_repriced_calls": 1,
      "partly_repriced_calls": 0, "actual_usd": 0.01, "estimated_usd": 0.01, "change_usd": null, "newly_priced_usd": 0,
      "actual_per_session_usd": 0, "estimated_per_session_usd": 0
     },
     {
      "purpose": "file", "model": null, "calls": 5, "unpriced_calls": 0, "partly_priced_calls": 0,
      "estimated_unpriced_calls": 0, "estimated_partly_priced_calls": 0, "repriced_calls": 0, "not_repriced_calls": 0,
      "partly_repriced_calls": 0, "actual_usd": 0.00325, "estimated_usd": 0.00325, "change_usd": 0,
      "newly_priced_usd": 0, "actual_per_session_usd": 0.001625, "estimated_per_session_usd": 0.001625
     }
    ]
   }
  }
 ]
}
{% endcall %}
