{% call worked_answers(ref('list_cases')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-17", "limit": 3},
 "questions": [
  {
   "name": "the first page", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-17T23:59:59.999999Z", "prior_start": "2026-02-28T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": null, "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5},
    "standings": {"always_passes": 0, "always_fails": 1, "flaky": 1, "changed": 10},
    "pass_hat_k": [{"k": 1, "pct": 46.5}, {"k": 2, "pct": 5.6}], "releases": [1, 2, 3], "total": 12,
    "items": [
     {
      "case_id": "c08", "trials": 2, "followed": 0, "pass_rate": 0, "standing": "always_fails",
      "releases": [{"release": 1, "trials": 1, "followed": 0}, {"release": 2, "trials": 1, "followed": 0}]
     },
     {
      "case_id": "c11", "trials": 3, "followed": 1, "pass_rate": 33, "standing": "changed",
      "releases": [
       {"release": 1, "trials": 1, "followed": 0}, {"release": 2, "trials": 1, "followed": 1},
       {"release": 3, "trials": 1, "followed": 0}
      ]
     },
     {
      "case_id": "c01", "trials": 4, "followed": 2, "pass_rate": 50, "standing": "flaky",
      "releases": [
       {"release": 1, "trials": 1, "followed": 1}, {"release": 2, "trials": 1, "followed": 0},
       {"release": 3, "trials": 2, "followed": 1}
      ]
     }
    ],
    "next_cursor": "3030353030303030303030303030303030303030633031"
   }
  },
  {
   "name": "the flaky, on one procedure", "ask": {"standing": "flaky", "procedure": "refund"},
   "only": ["total", "items"],
   "answer": {
    "total": 1,
    "items": [
     {
      "case_id": "c01", "trials": 4, "followed": 2, "pass_rate": 50, "standing": "flaky",
      "releases": [
       {"release": 1, "trials": 1, "followed": 1}, {"release": 2, "trials": 1, "followed": 0},
       {"release": 3, "trials": 2, "followed": 1}
      ]
     }
    ]
   }
  },
  {
   "name": "one release", "ask": {"release": ["3"], "cursor_id": "00000000000000000000c11"},
   "only": ["standings", "items"],
   "answer": {
    "standings": {"always_passes": 1, "always_fails": 1, "flaky": 1, "changed": 0},
    "items": [
     {
      "case_id": "c01", "trials": 2, "followed": 1, "pass_rate": 50, "standing": "flaky",
      "releases": [{"release": 3, "trials": 2, "followed": 1}]
     },
     {
      "case_id": "c02", "trials": 2, "followed": 2, "pass_rate": 100, "standing": "always_passes",
      "releases": [{"release": 3, "trials": 2, "followed": 2}]
     }
    ]
   }
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12", "limit": 4},
   "only": ["standings", "items"],
   "answer": {
    "standings": {"always_passes": 0, "always_fails": 0, "flaky": 1, "changed": 3},
    "items": [
     {
      "case_id": "d3", "trials": 4, "followed": 1, "pass_rate": 25, "standing": "flaky",
      "releases": [{"release": 5, "trials": 2, "followed": 0}, {"release": 6, "trials": 2, "followed": 1}]
     },
     {
      "case_id": "d1", "trials": 4, "followed": 2, "pass_rate": 50, "standing": "changed",
      "releases": [{"release": 5, "trials": 2, "followed": 2}, {"release": 6, "trials": 2, "followed": 0}]
     },
     {
      "case_id": "d2", "trials": 4, "followed": 2, "pass_rate": 50, "standing": "changed",
      "releases": [{"release": 5, "trials": 2, "followed": 2}, {"release": 6, "trials": 2, "followed": 0}]
     },
     {
      "case_id": "d4", "trials": 4, "followed": 2, "pass_rate": 50, "standing": "changed",
      "releases": [{"release": 5, "trials": 2, "followed": 2}, {"release": 6, "trials": 2, "followed": 0}]
     }
    ]
   }
  }
 ]
}
{% endcall %}
