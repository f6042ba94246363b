{% call worked_answers(ref('release_cases')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15", "limit": 3},
 "questions": [
  {
   "name": "the first page", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": null, "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5}, "a": 1, "b": 2, "total": 12,
    "items": [
     {
      "case_id": "c01", "change": "broke", "broken_procedures": ["booking", "refund"], "cause": null,
      "a": {
       "n": 1, "passes": 1,
       "sessions": [{"session_id": "a01", "started_at": "2026-03-09T00:00:00Z", "outcome": "followed"}]
      },
      "b": {
       "n": 1, "passes": 0,
       "sessions": [{"session_id": "b01", "started_at": "2026-03-10T20:00:00Z", "outcome": "deviated"}]
      }
     },
     {
      "case_id": "c02", "change": "broke", "broken_procedures": ["refund"], "cause": null,
      "a": {
       "n": 1, "passes": 1,
       "sessions": [{"session_id": "a02", "started_at": "2026-03-09T08:10:00Z", "outcome": "followed"}]
      },
      "b": {
       "n": 1, "passes": 0,
       "sessions": [{"session_id": "b02", "started_at": "2026-03-12T08:00:00Z", "outcome": "deviated"}]
      }
     },
     {
      "case_id": "c03", "change": "broke", "broken_procedures": ["refund", "tone"], "cause": null,
      "a": {
       "n": 1, "passes": 1,
       "sessions": [{"session_id": "a03", "started_at": "2026-03-09T08:10:00Z", "outcome": "followed"}]
      },
      "b": {
       "n": 1, "passes": 0,
       "sessions": [{"session_id": "b03", "started_at": "2026-03-12T08:00:00Z", "outcome": "deviated"}]
      }
     }
    ],
    "next_cursor": "62726f6b65633033"
   }
  },
  {
   "name": "fixed and flaky", "ask": {"end": "2026-03-18", "limit": 50}, "only": ["items"],
   "answer": {
    "items": [
     {
      "case_id": "c11", "change": "broke", "broken_procedures": ["refund"], "cause": null,
      "a": {
       "n": 1, "passes": 1,
       "sessions": [{"session_id": "b11", "started_at": "2026-03-15T10:00:00Z", "outcome": "followed"}]
      },
      "b": {
       "n": 1, "passes": 0,
       "sessions": [{"session_id": "r5", "started_at": "2026-03-17T12:00:00Z", "outcome": "deviated"}]
      }
     },
     {
      "case_id": "c02", "change": "fixed", "broken_procedures": [], "cause": null,
      "a": {
       "n": 1, "passes": 0,
       "sessions": [{"session_id": "b02", "started_at": "2026-03-12T08:00:00Z", "outcome": "deviated"}]
      },
      "b": {
       "n": 2, "passes": 2,
       "sessions": [
        {"session_id": "r4", "started_at": "2026-03-17T11:00:00Z", "outcome": "followed"},
        {"session_id": "r3", "started_at": "2026-03-17T10:00:00Z", "outcome": "followed"}
       ]
      }
     },
     {
      "case_id": "c01", "change": "flaky", "broken_procedures": [], "cause": null,
      "a": {
       "n": 2, "passes": 0,
       "sessions": [
        {"session_id": "t1", "started_at": "2026-03-18T08:00:00Z", "outcome": "deviated"},
        {"session_id": "b01", "started_at": "2026-03-10T20:00:00Z", "outcome": "deviated"}
       ]
      },
      "b": {
       "n": 2, "passes": 1,
       "sessions": [
        {"session_id": "r2", "started_at": "2026-03-17T09:00:00Z", "outcome": "deviated"},
        {"session_id": "r1", "started_at": "2026-03-17T00:00:00Z", "outcome": "followed"}
       ]
      }
     },
     {
      "case_id": "c08", "change": "not_run", "broken_procedures": [], "cause": "absent",
      "a": {
       "n": 1, "passes": 0,
       "sessions": [{"session_id": "b08", "started_at": "2026-03-12T13:00:00Z", "outcome": "deviated"}]
      },
      "b": {"n": 0, "passes": 0, "sessions": []}
     }
    ]
   }
  },
  {
   "name": "those that did not run", "ask": {"end": "2026-03-17", "change": "not_run", "a": "1", "limit": 1},
   "only": ["total", "items", "next_cursor"],
   "answer": {
    "total": 9,
    "items": [
     {
      "case_id": "c03", "change": "not_run", "broken_procedures": [], "cause": "absent",
      "a": {
       "n": 1, "passes": 1,
       "sessions": [{"session_id": "a03", "started_at": "2026-03-09T08:10:00Z", "outcome": "followed"}]
      },
      "b": {"n": 0, "passes": 0, "sessions": []}
     }
    ],
    "next_cursor": "6e6f745f72756e31633033"
   }
  },
  {
   "name": "the last but one that broke", "ask": {"change": "broke", "cursor_id": "brokec08", "limit": 2},
   "only": ["total", "items", "next_cursor"],
   "answer": {
    "total": 11,
    "items": [
     {
      "case_id": "c09", "change": "broke", "broken_procedures": ["refund"], "cause": null,
      "a": {
       "n": 1, "passes": 1,
       "sessions": [{"session_id": "a09", "started_at": "2026-03-10T09:00:00Z", "outcome": "followed"}]
      },
      "b": {
       "n": 1, "passes": 0,
       "sessions": [{"session_id": "b09", "started_at": "2026-03-12T22:00:00Z", "outcome": "deviated"}]
      }
     },
     {
      "case_id": "c10", "change": "broke", "broken_procedures": ["refund"], "cause": null,
      "a": {
       "n": 1, "passes": 1,
       "sessions": [{"session_id": "a10", "started_at": "2026-03-10T10:00:00Z", "outcome": "followed"}]
      },
      "b": {
       "n": 1, "passes": 0,
       "sessions": [{"session_id": "b10", "started_at": "2026-03-15T09:00:00Z", "outcome": "partial"}]
      }
     }
    ],
    "next_cursor": "62726f6b65633130"
   }
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12", "limit": 50},
   "only": ["total", "items"],
   "answer": {
    "total": 4,
    "items": [
     {
      "case_id": "d1", "change": "broke", "broken_procedures": ["audit", "claim", "parcel"], "cause": null,
      "a": {
       "n": 2, "passes": 2,
       "sessions": [
        {"session_id": "g1b", "started_at": "2026-04-06T09:00:00Z", "outcome": "followed"},
        {"session_id": "g1a", "started_at": "2026-04-06T09:00:00Z", "outcome": "followed"}
       ]
      },
      "b": {
       "n": 2, "passes": 0,
       "sessions": [
        {"session_id": "h1b", "started_at": "2026-04-09T09:00:00Z", "outcome": "deviated"},
        {"session_id": "h1a", "started_at": "2026-04-09T09:00:00Z", "outcome": "deviated"}
       ]
      }
     },
     {
      "case_id": "d2", "change": "broke", "broken_procedures": ["audit", "claim", "parcel"], "cause": null,
      "a": {
       "n": 2, "passes": 2,
       "sessions": [
        {"session_id": "g2b", "started_at": "2026-04-06T10:00:00Z", "outcome": "followed"},
        {"session_id": "g2a", "started_at": "2026-04-06T10:00:00Z", "outcome": "followed"}
       ]
      },
      "b": {
       "n": 2, "passes": 0,
       "sessions": [
        {"session_id": "h2b", "started_at": "2026-04-09T10:00:00Z", "outcome": "deviated"},
        {"session_id": "h2a", "started_at": "2026-04-09T10:00:00Z", "outcome": "deviated"}
       ]
      }
     },
     {
      "case_id": "d4", "change": "broke", "broken_procedures": ["claim", "parcel"], "cause": null,
      "a": {
       "n": 2, "passes": 2,
       "sessions": [
        {"session_id": "g4b", "started_at": "2026-04-07T09:00:00Z", "outcome": "followed"},
        {"session_id": "g4a", "started_at": "2026-04-07T09:00:00Z", "outcome": "followed"}
       ]
      },
      "b": {
       "n": 2, "passes": 0,
       "sessions": [
        {"session_id": "h4b", "started_at": "2026-04-11T09:00:00Z", "outcome": "partial"},
        {"session_id": "h4a", "started_at": "2026-04-11T09:00:00Z", "outcome": "partial"}
       ]
      }
     },
     {
      "case_id": "d3", "change": "flaky", "broken_procedures": [], "cause": null,
      "a": {
       "n": 2, "passes": 0,
       "sessions": [
        {"session_id": "g3b", "started_at": "2026-04-07T09:00:00Z", "outcome": "deviated"},
        {"session_id": "g3a", "started_at": "2026-04-07T09:00:00Z", "outcome": "deviated"}
       ]
      },
      "b": {
       "n": 2, "passes": 1,
       "sessions": [
        {"session_id": "h3b", "started_at": "2026-04-10T09:00:00Z", "outcome": "partial"},
        {"session_id": "h3a", "started_at": "2026-04-10T09:00:00Z", "outcome": "followed"}
       ]
      }
     }
    ]
   }
  },
  {
   "name": "a case that also crashed", "ask": {"start": "2026-04-06", "end": "2026-04-19", "limit": 1},
   "only": ["items"],
   "answer": {
    "items": [
     {
      "case_id": "d1", "change": "broke", "broken_procedures": ["audit", "claim", "parcel"], "cause": null,
      "a": {
       "n": 2, "passes": 2,
       "sessions": [
        {"session_id": "g1b", "started_at": "2026-04-06T09:00:00Z", "outcome": "followed"},
        {"session_id": "g1a", "started_at": "2026-04-06T09:00:00Z", "outcome": "followed"}
       ]
      },
      "b": {
       "n": 2, "passes": 0,
       "sessions": [
        {"session_id": "h1b", "started_at": "2026-04-09T09:00:00Z", "outcome": "deviated"},
        {"session_id": "h1a", "started_at": "2026-04-09T09:00:00Z", "outcome": "deviated"}
       ]
      }
     }
    ]
   }
  }
 ]
}
{% endcall %}
