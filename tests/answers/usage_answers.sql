{% call worked_answers(ref('usage')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15"},
 "questions": [
  {
   "name": "the week", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "purpose": null, "model": null, "provider": null, "attributes": {}
    },
    "total": {
     "calls": 31, "input_tokens": 49907, "output_tokens": 4347, "cost_usd": 5.582628, "unpriced_calls": 5,
     "partly_priced_calls": 1
    },
    "by_purpose": [
     {
      "purpose": "check", "calls": 11, "input_tokens": 18301, "output_tokens": 1520, "cost_usd": 2.548944,
      "unpriced_calls": 2, "partly_priced_calls": 0
     },
     {
      "purpose": "theme", "calls": 1, "input_tokens": 700, "output_tokens": 70, "cost_usd": 1.25, "unpriced_calls": 0,
      "partly_priced_calls": 0
     },
     {
      "purpose": "label", "calls": 5, "input_tokens": 2300, "output_tokens": 150, "cost_usd": 0.90118,
      "unpriced_calls": 0, "partly_priced_calls": 0
     },
     {
      "purpose": "route", "calls": 9, "input_tokens": 3906, "output_tokens": 137, "cost_usd": 0.751004,
      "unpriced_calls": 1, "partly_priced_calls": 1
     },
     {
      "purpose": "review", "calls": 3, "input_tokens": 24000, "output_tokens": 2400, "cost_usd": 0.1315,
      "unpriced_calls": 0, "partly_priced_calls": 0
     },
     {
      "purpose": "cluster", "calls": 1, "input_tokens": 100, "output_tokens": 10, "cost_usd": null, "unpriced_calls": 1,
      "partly_priced_calls": 0
     },
     {
      "purpose": "summary", "calls": 1, "input_tokens": 600, "output_tokens": 60, "cost_usd": null, "unpriced_calls": 1,
      "partly_priced_calls": 0
     }
    ],
    "by_model": [
     {
      "model": "heron", "calls": 11, "input_tokens": 35401, "output_tokens": 3350, "cost_usd": 2.665794,
      "unpriced_calls": 1, "partly_priced_calls": 0, "reported_calls": 2, "price_entry": "heron",
      "price_source": "workspace"
     },
     {
      "model": "wren", "calls": 14, "input_tokens": 5206, "output_tokens": 357, "cost_usd": 1.652834,
      "unpriced_calls": 0, "partly_priced_calls": 1, "reported_calls": 2, "price_entry": "wren",
      "price_source": "workspace"
     },
     {
      "model": "owl", "calls": 5, "input_tokens": 4300, "output_tokens": 240, "cost_usd": 1.25, "unpriced_calls": 4,
      "partly_priced_calls": 0, "reported_calls": 1, "price_entry": null, "price_source": null
     },
     {
      "model": "acme/Heron-20260101", "calls": 1, "input_tokens": 5000, "output_tokens": 400, "cost_usd": 0.014,
      "unpriced_calls": 0, "partly_priced_calls": 0, "reported_calls": 0, "price_entry": "heron",
      "price_source": "workspace"
     }
    ],
    "daily": [
     {
      "day": "2026-03-09", "calls": 8, "input_tokens": 12830, "output_tokens": 1342, "cost_usd": 0.050763,
      "unpriced_calls": 1, "partly_priced_calls": 0
     },
     {
      "day": "2026-03-10", "calls": 4, "input_tokens": 11441, "output_tokens": 915, "cost_usd": 0.034137,
      "unpriced_calls": 0, "partly_priced_calls": 0
     },
     {
      "day": "2026-03-11", "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0,
      "partly_priced_calls": 0
     },
     {
      "day": "2026-03-12", "calls": 7, "input_tokens": 21541, "output_tokens": 1755, "cost_usd": 2.596393,
      "unpriced_calls": 1, "partly_priced_calls": 0
     },
     {
      "day": "2026-03-13", "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0,
      "partly_priced_calls": 0
     },
     {
      "day": "2026-03-14", "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0,
      "partly_priced_calls": 0
     },
     {
      "day": "2026-03-15", "calls": 12, "input_tokens": 4095, "output_tokens": 335, "cost_usd": 2.901335,
      "unpriced_calls": 3, "partly_priced_calls": 1
     }
    ],
    "sessions": 19, "per_session_usd": 0.252349, "session_unpriced_calls": 5, "session_partly_priced_calls": 1,
    "shadow_cost_usd": 0.75065, "shadow_unpriced_calls": 0, "shadow_partly_priced_calls": 0, "overlapping_sums": 0,
    "suspect_count": 3,
    "suspect_calls": [
     {
      "call_id": "k22", "called_at": "2026-03-12T10:01:00Z", "model": "heron", "purpose": "check", "input_tokens": 1100,
      "output_tokens": 110, "cost_usd": 2.5, "table_cost_usd": 0.0033
     },
     {
      "call_id": "k32", "called_at": "2026-03-15T11:00:00Z", "model": "wren", "purpose": "label", "input_tokens": 300,
      "output_tokens": 30, "cost_usd": 0.9, "table_cost_usd": 0.000195
     },
     {
      "call_id": "k26", "called_at": "2026-03-15T09:01:00Z", "model": "wren", "purpose": "route", "input_tokens": 190,
      "output_tokens": 10, "cost_usd": 0.75, "table_cost_usd": 0.00011
     }
    ]
   }
  },
  {
   "name": "parts of days", "ask": {"start": "2026-03-09T14:30:00Z", "end": "2026-03-12T09:00:00Z"},
   "only": ["total", "by_purpose", "sessions", "per_session_usd"],
   "answer": {
    "total": {
     "calls": 10, "input_tokens": 31002, "output_tokens": 3012, "cost_usd": 0.128658, "unpriced_calls": 1,
     "partly_priced_calls": 0
    },
    "by_purpose": [
     {
      "purpose": "review", "calls": 2, "input_tokens": 17000, "output_tokens": 1900, "cost_usd": 0.0935,
      "unpriced_calls": 0, "partly_priced_calls": 0
     },
     {
      "purpose": "check", "calls": 5, "input_tokens": 12901, "output_tokens": 1070, "cost_usd": 0.034544,
      "unpriced_calls": 1, "partly_priced_calls": 0
     },
     {
      "purpose": "route", "calls": 3, "input_tokens": 1101, "output_tokens": 42, "cost_usd": 0.000614,
      "unpriced_calls": 0, "partly_priced_calls": 0
     }
    ],
    "sessions": 7, "per_session_usd": 0.01838
   }
  },
  {
   "name": "from just after a session's first call",
   "ask": {"start": "2026-03-09T00:03:00Z", "end": "2026-03-10T09:20:00Z"}, "only": ["total", "sessions"],
   "answer": {
    "total": {
     "calls": 9, "input_tokens": 17830, "output_tokens": 1742, "cost_usd": 0.062953, "unpriced_calls": 1,
     "partly_priced_calls": 0
    },
    "sessions": 8
   }
  },
  {
   "name": "one customer", "ask": {"attributes": {"customer": ["acme"]}}, "only": ["total", "sessions"],
   "answer": {
    "total": {
     "calls": 4, "input_tokens": 2300, "output_tokens": 285, "cost_usd": 2.503188, "unpriced_calls": 1,
     "partly_priced_calls": 1
    },
    "sessions": 3
   }
  },
  {
   "name": "last month, one purpose", "ask": {"start": null, "window": "last_month", "purpose": "check"},
   "only": ["filters", "total", "sessions"],
   "answer": {
    "filters": {
     "start": "2026-02-01T00:00:00Z", "end": "2026-02-28T23:59:59.999999Z", "prior_start": "2026-01-01T00:00:00Z",
     "prior_end": "2026-01-31T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "purpose": "check", "model": null, "provider": null, "attributes": {}
    },
    "total": {
     "calls": 1, "input_tokens": 1000, "output_tokens": 100, "cost_usd": 0.0045, "unpriced_calls": 0,
     "partly_priced_calls": 0
    },
    "sessions": 1
   }
  },
  {
   "name": "tiers, errors and sums", "ask": {"start": "2026-03-17", "end": "2026-03-17"},
   "only": ["total", "by_purpose", "by_model", "sessions", "per_session_usd"],
   "answer": {
    "total": {
     "calls": 414, "input_tokens": 695000, "output_tokens": 51500, "cost_usd": 1.5588, "unpriced_calls": 8,
     "partly_priced_calls": 2
    },
    "by_purpose": [
     {
      "purpose": "check", "calls": 404, "input_tokens": 602000, "output_tokens": 50200, "cost_usd": 1.5245,
      "unpriced_calls": 1, "partly_priced_calls": 0
     },
     {
      "purpose": "review", "calls": 1, "input_tokens": 1000, "output_tokens": 100, "cost_usd": 0.033,
      "unpriced_calls": 0, "partly_priced_calls": 0
     },
     {
      "purpose": "route", "calls": 9, "input_tokens": 92000, "output_tokens": 1200, "cost_usd": 0.0013,
      "unpriced_calls": 7, "partly_priced_calls": 2
     }
    ],
    "by_model": [
     {
      "model": "heron", "calls": 405, "input_tokens": 603000, "output_tokens": 50300, "cost_usd": 1.5575,
      "unpriced_calls": 1, "partly_priced_calls": 0, "reported_calls": 0, "price_entry": "heron",
      "price_source": "workspace"
     },
     {
      "model": "wren", "calls": 2, "input_tokens": 2000, "output_tokens": 200, "cost_usd": 0.0013, "unpriced_calls": 0,
      "partly_priced_calls": 2, "reported_calls": 0, "price_entry": "wren", "price_source": "workspace"
     },
     {
      "model": "owl", "calls": 7, "input_tokens": 90000, "output_tokens": 1000, "cost_usd": null, "unpriced_calls": 7,
      "partly_priced_calls": 0, "reported_calls": 0, "price_entry": null, "price_source": null
     }
    ],
    "sessions": 5, "per_session_usd": 0.00776
   }
  },
  {
   "name": "from between two calls of a session, in one half hour",
   "ask": {"start": "2026-03-10T09:20:00Z", "end": "2026-03-15T11:02:00Z"}, "only": ["sessions"],
   "answer": {"sessions": 9}
  },
  {
   "name": "models and suspects that tie", "ask": {"start": "2026-03-18", "end": "2026-03-18"},
   "thresholds": {"top_costs": 1}, "only": ["by_model", "suspect_count", "suspect_calls"],
   "answer": {
    "by_model": [
     {
      "model": "wren", "calls": 2, "input_tokens": 2000, "output_tokens": 200, "cost_usd": 0.7, "unpriced_calls": 0,
      "partly_priced_calls": 0, "reported_calls": 2, "price_entry": "wren", "price_source": "workspace"
     },
     {
      "model": "heron", "calls": 1, "input_tokens": 1000, "output_tokens": 100, "cost_usd": 0, "unpriced_calls": 0,
      "partly_priced_calls": 0, "reported_calls": 1, "price_entry": "heron", "price_source": "workspace"
     },
     {
      "model": "kite", "calls": 1, "input_tokens": 1000, "output_tokens": 100, "cost_usd": null, "unpriced_calls": 1,
      "partly_priced_calls": 0, "reported_calls": 0, "price_entry": null, "price_source": null
     },
     {
      "model": "owl", "calls": 1, "input_tokens": 1000, "output_tokens": 100, "cost_usd": null, "unpriced_calls": 1,
      "partly_priced_calls": 0, "reported_calls": 0, "price_entry": null, "price_source": null
     }
    ],
    "suspect_count": 3,
    "suspect_calls": [
     {
      "call_id": "n1", "called_at": "2026-03-18T08:01:00Z", "model": "wren", "purpose": "label", "input_tokens": 1000,
      "output_tokens": 100, "cost_usd": 0.35, "table_cost_usd": 0.00065
     }
    ]
   }
  },
  {
   "name": "every suspect", "ask": {"end": "2026-03-18"}, "only": ["suspect_calls"],
   "answer": {
    "suspect_calls": [
     {
      "call_id": "k22", "called_at": "2026-03-12T10:01:00Z", "model": "heron", "purpose": "check", "input_tokens": 1100,
      "output_tokens": 110, "cost_usd": 2.5, "table_cost_usd": 0.0033
     },
     {
      "call_id": "k32", "called_at": "2026-03-15T11:00:00Z", "model": "wren", "purpose": "label", "input_tokens": 300,
      "output_tokens": 30, "cost_usd": 0.9, "table_cost_usd": 0.000195
     },
     {
      "call_id": "k26", "called_at": "2026-03-15T09:01:00Z", "model": "wren", "purpose": "route", "input_tokens": 190,
      "output_tokens": 10, "cost_usd": 0.75, "table_cost_usd": 0.00011
     },
     {
      "call_id": "n1", "called_at": "2026-03-18T08:01:00Z", "model": "wren", "purpose": "label", "input_tokens": 1000,
      "output_tokens": 100, "cost_usd": 0.35, "table_cost_usd": 0.00065
     },
     {
      "call_id": "n2", "called_at": "2026-03-18T09:01:00Z", "model": "wren", "purpose": "theme", "input_tokens": 1000,
      "output_tokens": 100, "cost_usd": 0.35, "table_cost_usd": 0.00065
     },
     {
      "call_id": "n3", "called_at": "2026-03-18T09:02:00Z", "model": "heron", "purpose": "check", "input_tokens": 1000,
      "output_tokens": 100, "cost_usd": 0, "table_cost_usd": 0.003
     }
    ]
   }
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-03-30", "end": "2026-04-12"},
   "only": ["total", "by_purpose", "by_model"],
   "answer": {
    "total": {
     "calls": 24, "input_tokens": 31000, "output_tokens": 2400, "cost_usd": 0.0625, "unpriced_calls": 0,
     "partly_priced_calls": 0
    },
    "by_purpose": [
     {
      "purpose": "draft", "calls": 7, "input_tokens": 10500, "output_tokens": 700, "cost_usd": 0.028,
      "unpriced_calls": 0, "partly_priced_calls": 0
     },
     {
      "purpose": "edit", "calls": 7, "input_tokens": 10500, "output_tokens": 700, "cost_usd": 0.028,
      "unpriced_calls": 0, "partly_priced_calls": 0
     },
     {
      "purpose": "file", "calls": 5, "input_tokens": 5000, "output_tokens": 500, "cost_usd": 0.00325,
      "unpriced_calls": 0, "partly_priced_calls": 0
     },
     {
      "purpose": "sort", "calls": 5, "input_tokens": 5000, "output_tokens": 500, "cost_usd": 0.00325,
      "unpriced_calls": 0, "partly_priced_calls": 0
     }
    ],
    "by_model": [
     {
      "model": "heron", "calls": 14, "input_tokens": 21000, "output_tokens": 1400, "cost_usd": 0.056,
      "unpriced_calls": 0, "partly_priced_calls": 0, "reported_calls": 0, "price_entry": "heron",
      "price_source": "workspace"
     },
     {
      "model": "wren", "calls": 10, "input_tokens": 10000, "output_tokens": 1000, "cost_usd": 0.0065,
      "unpriced_calls": 0, "partly_priced_calls": 0, "reported_calls": 0, "price_entry": "wren",
      "price_source": "workspace"
     }
    ]
   }
  },
  {"name": "the sessions of one purpose", "ask": {"purpose": "route"}, "only": ["sessions"], "answer": {"sessions": 8}},
  {
   "name": "more than a year", "ask": {"start": "2025-03-13"}, "status": 422,
   "answer": {"detail": "start: a window is at most 366 days"}
  },
  {
   "name": "a week up to a day", "ask": {"start": null, "window": "7d"}, "only": ["filters", "sessions"],
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "purpose": null, "model": null, "provider": null, "attributes": {}
    },
    "sessions": 19
   }
  },
  {
   "name": "every filter at once",
   "ask": {"agent": "ada", "release": ["1"], "channel": "voice", "test": "wording", "attributes": {"plan": ["pro"]}},
   "only": ["total", "sessions"],
   "answer": {
    "total": {
     "calls": 6, "input_tokens": 11520, "output_tokens": 1242, "cost_usd": 0.045393, "unpriced_calls": 1,
     "partly_priced_calls": 0
    },
    "sessions": 4
   }
  },
  {
   "name": "a session that returns three times", "ask": {"start": "2026-04-20", "end": "2026-04-20"},
   "only": ["sessions"], "answer": {"sessions": 2}
  },
  {
   "name": "an attribute of a later call",
   "ask": {"start": "2026-04-20", "end": "2026-04-20", "attributes": {"feature": ["reply"]}},
   "only": ["total", "sessions"],
   "answer": {
    "total": {
     "calls": 1, "input_tokens": 1000, "output_tokens": 100, "cost_usd": 0.00065, "unpriced_calls": 0,
     "partly_priced_calls": 0
    },
    "sessions": 1
   }
  },
  {
   "name": "an attribute of one session",
   "ask": {"start": "2026-04-20", "end": "2026-04-20", "attributes": {"desk": ["night"]}},
   "only": ["total", "sessions"],
   "answer": {
    "total": {
     "calls": 3, "input_tokens": 3000, "output_tokens": 300, "cost_usd": 0.00195, "unpriced_calls": 0,
     "partly_priced_calls": 0
    },
    "sessions": 1
   }
  }
 ]
}
{% endcall %}
