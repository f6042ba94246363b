{% call worked_answers(ref('list_sessions')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15", "limit": 3},
 "questions": [
  {
   "name": "the newest", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": null, "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5}, "total": 41,
    "items": [
     {
      "session_id": "z1", "started_at": "2026-03-15T23:59:59.999999Z", "ended_at": null, "status": "checked",
      "agent": "bo", "release": 2, "channel": "voice", "test": "pace", "version": "e3b8157fb0efd9c3",
      "config_hash": "a83a9b6410742b09", "case_id": null, "attributes": {"plan": "trial", "customer": "zenith"},
      "result": "partial", "findings": 1
     },
     {
      "session_id": "x9", "started_at": "2026-03-15T18:00:00Z", "ended_at": null, "status": "checked", "agent": null,
      "release": null, "channel": null, "test": null, "version": "fe44a8cccd89edae", "config_hash": null,
      "case_id": null, "attributes": {}, "result": "followed", "findings": 0
     },
     {
      "session_id": "y3", "started_at": "2026-03-15T17:30:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "chat", "test": null, "version": "94064fbea8d3d36a", "config_hash": null,
      "case_id": null, "attributes": {"plan": "free"}, "result": "partial", "findings": 1
     }
    ],
    "next_cursor": "323032362d30332d31355431373a33303a30305a207933"
   }
  },
  {
   "name": "a later page of those that need attention",
   "ask": {"outcome": ["deviated"], "cursor_at": "2026-03-12T08:00:00Z", "cursor_id": "b03"},
   "only": ["total", "items", "next_cursor"],
   "answer": {
    "total": 9,
    "items": [
     {
      "session_id": "b02", "started_at": "2026-03-12T08:00:00Z", "ended_at": "2026-03-12T08:02:00Z",
      "status": "checked", "agent": "ada", "release": 2, "channel": "voice", "test": "wording",
      "version": "cc1e00b63d7e6e5c", "config_hash": "a83a9b6410742b09", "case_id": "c02",
      "attributes": {"plan": "pro", "customer": "zenith"}, "result": "deviated", "findings": 1
     },
     {
      "session_id": "b01", "started_at": "2026-03-10T20:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "voice", "test": "wording", "version": "cc1e00b63d7e6e5c",
      "config_hash": "a83a9b6410742b09", "case_id": "c01", "attributes": {"plan": "pro"}, "result": "deviated",
      "findings": 2
     },
     {
      "session_id": "a08", "started_at": "2026-03-10T08:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 1, "channel": "voice", "test": "wording", "version": "9a029c5668f72584",
      "config_hash": "666eabf02c966220", "case_id": "c08", "attributes": {"plan": "pro", "customer": "acme"},
      "result": "deviated", "findings": 0
     }
    ],
    "next_cursor": null
   }
  },
  {
   "name": "unrated or failed", "ask": {"status": ["unrated", "failed"]}, "only": ["total", "items"],
   "answer": {
    "total": 3,
    "items": [
     {
      "session_id": "x7", "started_at": "2026-03-15T16:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "chat", "test": null, "version": "94064fbea8d3d36a", "config_hash": null,
      "case_id": null, "attributes": {"plan": "free"}, "result": null, "findings": null
     },
     {
      "session_id": "x5", "started_at": "2026-03-15T14:10:00Z", "ended_at": null, "status": "failed", "agent": "ada",
      "release": 2, "channel": "voice", "test": null, "version": "94064fbea8d3d36a", "config_hash": null,
      "case_id": null, "attributes": {"plan": "pro"}, "result": null, "findings": null
     },
     {
      "session_id": "x4", "started_at": "2026-03-15T14:00:00Z", "ended_at": null, "status": "failed", "agent": "bo",
      "release": 2, "channel": "voice", "test": null, "version": "1d80f18634e250e0", "config_hash": null,
      "case_id": null, "attributes": {"plan": "pro", "customer": "acme"}, "result": null, "findings": null
     }
    ]
   }
  },
  {
   "name": "a procedure's excluded and unrated", "ask": {"procedure": "refund", "status": ["excluded", "unrated"]},
   "only": ["total", "items"],
   "answer": {
    "total": 3,
    "items": [
     {
      "session_id": "x8", "started_at": "2026-03-15T17:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "voice", "test": null, "version": "94064fbea8d3d36a", "config_hash": null,
      "case_id": null, "attributes": {"plan": "pro", "customer": "acme"}, "result": null, "findings": null
     },
     {
      "session_id": "x7", "started_at": "2026-03-15T16:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "chat", "test": null, "version": "94064fbea8d3d36a", "config_hash": null,
      "case_id": null, "attributes": {"plan": "free"}, "result": null, "findings": null
     },
     {
      "session_id": "x6", "started_at": "2026-03-15T15:00:00Z", "ended_at": null, "status": "excluded", "agent": "ada",
      "release": 2, "channel": "chat", "test": null, "version": "94064fbea8d3d36a", "config_hash": null,
      "case_id": null, "attributes": {"plan": "free"}, "result": null, "findings": null
     }
    ]
   }
  },
  {
   "name": "suppressed findings of a rule", "ask": {"rule": ["verify"], "suppressed": true}, "only": ["total", "items"],
   "answer": {
    "total": 2,
    "items": [
     {
      "session_id": "b06", "started_at": "2026-03-12T11:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "voice", "test": "wording", "version": "cc1e00b63d7e6e5c",
      "config_hash": "a83a9b6410742b09", "case_id": "c06", "attributes": {"plan": "pro"}, "result": "partial",
      "findings": 0
     },
     {
      "session_id": "a12", "started_at": "2026-03-10T12:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 1, "channel": "voice", "test": "wording", "version": "9a029c5668f72584",
      "config_hash": "666eabf02c966220", "case_id": "c12", "attributes": {"plan": "pro"}, "result": "followed",
      "findings": 0
     }
    ]
   }
  },
  {
   "name": "a failure mode, in one version",
   "ask": {"failure_mode": "rushed", "version": "D", "rule_status": ["out_of_order"]}, "only": ["total", "items"],
   "answer": {
    "total": 3,
    "items": [
     {
      "session_id": "b12", "started_at": "2026-03-15T11:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "voice", "test": "wording", "version": "cc1e00b63d7e6e5c",
      "config_hash": "a83a9b6410742b09", "case_id": "c12", "attributes": {"plan": "pro"}, "result": "partial",
      "findings": 1
     },
     {
      "session_id": "b09", "started_at": "2026-03-12T22:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "chat", "test": "wording", "version": "cc1e00b63d7e6e5c",
      "config_hash": "a83a9b6410742b09", "case_id": "c09", "attributes": {"plan": "free"}, "result": "deviated",
      "findings": 3
     },
     {
      "session_id": "b05", "started_at": "2026-03-12T10:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "voice", "test": "wording", "version": "cc1e00b63d7e6e5c",
      "config_hash": "a83a9b6410742b09", "case_id": "c05", "attributes": {"plan": "pro", "customer": "acme"},
      "result": "deviated", "findings": 3
     }
    ]
   }
  },
  {
   "name": "a step not reached", "ask": {"rule": ["recap"], "rule_status": ["not_reached"]}, "only": ["total"],
   "answer": {"total": 2}
  },
  {
   "name": "a step done", "ask": {"rule": ["verify_id"], "rule_status": ["done"], "limit": 1},
   "only": ["total", "items"],
   "answer": {
    "total": 13,
    "items": [
     {
      "session_id": "b13", "started_at": "2026-03-15T12:00:00Z", "ended_at": null, "status": "checked", "agent": "bo",
      "release": 2, "channel": "chat", "test": "wording", "version": "8d17d65d49a9e956",
      "config_hash": "666eabf02c966220", "case_id": null, "attributes": {"plan": "free"}, "result": "followed",
      "findings": 0
     }
    ]
   }
  },
  {
   "name": "a procedure's sessions", "ask": {"procedure": "booking", "limit": 1, "attributes": {"plan": ["free"]}},
   "only": ["total", "items"],
   "answer": {
    "total": 6,
    "items": [
     {
      "session_id": "y3", "started_at": "2026-03-15T17:30:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "chat", "test": null, "version": "94064fbea8d3d36a", "config_hash": null,
      "case_id": null, "attributes": {"plan": "free"}, "result": "partial", "findings": 1
     }
    ]
   }
  },
  {
   "name": "two outcomes of a procedure", "ask": {"procedure": "refund", "outcome": ["followed", "not_measurable"]},
   "only": ["total"], "answer": {"total": 16}
  },
  {
   "name": "partial, with a result for a rule", "ask": {"outcome": ["partial"], "rule": ["survey", "offer"]},
   "only": ["total", "next_cursor"],
   "answer": {"total": 4, "next_cursor": "323032362d30332d31305431333a30303a30305a20613133"}
  },
  {
   "name": "a procedure's open and failed", "ask": {"procedure": "refund", "status": ["open", "failed"], "agent": "bo"},
   "only": ["total"], "answer": {"total": 2}
  },
  {
   "name": "as many as are counted", "ask": {"status": ["failed", "unrated"]}, "thresholds": {"most_counted": 3},
   "only": ["total"], "answer": {"total": 3}
  },
  {
   "name": "more than are counted", "ask": {"status": ["failed", "unrated"]}, "thresholds": {"most_counted": 2},
   "only": ["total"], "answer": {"total": null}
  },
  {
   "name": "a procedure's unrated", "ask": {"procedure": "refund", "status": ["unrated"]}, "only": ["total"],
   "answer": {"total": 1}
  },
  {
   "name": "three that began together", "ask": {"end": "2026-03-12T08:00:00Z", "limit": 1},
   "only": ["next_cursor", "items"],
   "answer": {
    "items": [
     {
      "session_id": "b04", "started_at": "2026-03-12T08:00:00Z", "ended_at": null, "status": "checked", "agent": "ada",
      "release": 2, "channel": "chat", "test": "wording", "version": "cc1e00b63d7e6e5c",
      "config_hash": "a83a9b6410742b09", "case_id": "c04", "attributes": {"plan": "free"}, "result": "deviated",
      "findings": 1
     }
    ],
    "next_cursor": "323032362d30332d31325430383a30303a30305a20623034"
   }
  },
  {
   "name": "violations on one channel", "ask": {"rule_status": ["violated"], "channel": "chat", "procedure": "refund"},
   "only": ["total", "items"],
   "answer": {
    "total": 1,
    "items": [
     {
      "session_id": "b03", "started_at": "2026-03-12T08:00:00Z", "ended_at": "2026-03-12T08:03:00Z",
      "status": "checked", "agent": "ada", "release": 2, "channel": "chat", "test": "wording",
      "version": "cc1e00b63d7e6e5c", "config_hash": "a83a9b6410742b09", "case_id": "c03",
      "attributes": {"plan": "free"}, "result": "deviated", "findings": 3
     }
    ]
   }
  },
  {
   "name": "counted on request", "ask": {"status": ["failed", "unrated"], "count": true},
   "thresholds": {"most_counted": 1}, "only": ["total"], "answer": {"total": 3}
  },
  {"name": "only the unrated", "ask": {"status": ["unrated"]}, "only": ["total"], "answer": {"total": 1}},
  {"name": "only the failed", "ask": {"status": ["failed"]}, "only": ["total"], "answer": {"total": 2}},
  {"name": "any suppressed finding", "ask": {"suppressed": true}, "only": ["total"], "answer": {"total": 5}},
  {"name": "one version", "ask": {"version": "D"}, "only": ["total"], "answer": {"total": 13}}
 ]
}
{% endcall %}
