{% call worked_answers(ref('spend_breakdown')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15", "limit": 50},
 "questions": [
  {
   "name": "by purpose, cut short", "ask": {"by": "purpose", "limit": 3},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "purpose": null, "model": null, "provider": null, "attributes": {}
    },
    "by": ["purpose"],
    "total": {
     "calls": 31, "input_tokens": 49907, "output_tokens": 4347, "cost_usd": 5.582628, "unpriced_calls": 5,
     "partly_priced_calls": 1, "cache_read_tokens": 4300, "cache_write_tokens": 1940, "cache_hit_pct": 9, "errors": 0,
     "error_pct": 0, "latency_p50_ms": 840, "latency_p95_ms": 5200, "change_usd": 5.556423,
     "prior": {
      "calls": 5, "input_tokens": 6900, "output_tokens": 670, "cost_usd": 0.026205, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 500, "cache_write_tokens": 0, "cache_hit_pct": 7, "errors": 0,
      "error_pct": 0, "latency_p50_ms": 120, "latency_p95_ms": 900
     }
    },
    "rows": [
     {
      "calls": 11, "input_tokens": 18301, "output_tokens": 1520, "cost_usd": 2.548944, "unpriced_calls": 2,
      "partly_priced_calls": 0, "cache_read_tokens": 4200, "cache_write_tokens": 1900, "cache_hit_pct": 23, "errors": 0,
      "error_pct": 0, "latency_p50_ms": 1200, "latency_p95_ms": 3100, "key": {"purpose": "check"},
      "change_usd": 2.536794,
      "prior": {
       "calls": 2, "input_tokens": 3000, "output_tokens": 300, "cost_usd": 0.01215, "unpriced_calls": 0,
       "partly_priced_calls": 0, "cache_read_tokens": 500, "cache_write_tokens": 0, "cache_hit_pct": 17, "errors": 0,
       "error_pct": 0, "latency_p50_ms": 900, "latency_p95_ms": 900
      }
     },
     {
      "calls": 1, "input_tokens": 700, "output_tokens": 70, "cost_usd": 1.25, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null, "key": {"purpose": "theme"}, "change_usd": 1.25,
      "prior": {
       "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
       "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": null, "errors": 0, "error_pct": null,
       "latency_p50_ms": null, "latency_p95_ms": null
      }
     },
     {
      "calls": 5, "input_tokens": 2300, "output_tokens": 150, "cost_usd": 0.90118, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null, "key": {"purpose": "label"},
      "change_usd": 0.900855,
      "prior": {
       "calls": 1, "input_tokens": 500, "output_tokens": 50, "cost_usd": 0.000325, "unpriced_calls": 0,
       "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
       "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null
      }
     }
    ],
    "others": {
     "calls": 14, "input_tokens": 28606, "output_tokens": 2607, "cost_usd": 0.882504, "unpriced_calls": 3,
     "partly_priced_calls": 1, "cache_read_tokens": 100, "cache_write_tokens": 40, "cache_hit_pct": 0, "errors": 0,
     "error_pct": 0, "latency_p50_ms": 130, "latency_p95_ms": 5200, "change_usd": 0.868774,
     "prior": {
      "calls": 2, "input_tokens": 3400, "output_tokens": 320, "cost_usd": 0.01373, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": 120, "latency_p95_ms": 120
     }
    },
    "rows_total": null, "next_offset": null
   }
  },
  {
   "name": "by plan", "ask": {"by": "attr.plan"}, "only": ["rows"],
   "answer": {
    "rows": [
     {
      "calls": 17, "input_tokens": 17111, "output_tokens": 1552, "cost_usd": 3.448679, "unpriced_calls": 2,
      "partly_priced_calls": 0, "cache_read_tokens": 1100, "cache_write_tokens": 40, "cache_hit_pct": 6, "errors": 0,
      "error_pct": 0, "latency_p50_ms": 400, "latency_p95_ms": 1200, "key": {"attr.plan": "pro"},
      "change_usd": 3.423029,
      "prior": {
       "calls": 3, "input_tokens": 6000, "output_tokens": 600, "cost_usd": 0.02565, "unpriced_calls": 0,
       "partly_priced_calls": 0, "cache_read_tokens": 500, "cache_write_tokens": 0, "cache_hit_pct": 8, "errors": 0,
       "error_pct": 0, "latency_p50_ms": 900, "latency_p95_ms": 900
      }
     },
     {
      "calls": 3, "input_tokens": 7890, "output_tokens": 580, "cost_usd": 2.038, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null, "key": {"attr.plan": null}, "change_usd": 2.038,
      "prior": {
       "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
       "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": null, "errors": 0, "error_pct": null,
       "latency_p50_ms": null, "latency_p95_ms": null
      }
     },
     {
      "calls": 10, "input_tokens": 24701, "output_tokens": 2205, "cost_usd": 0.095832, "unpriced_calls": 3,
      "partly_priced_calls": 1, "cache_read_tokens": 3200, "cache_write_tokens": 1900, "cache_hit_pct": 13, "errors": 0,
      "error_pct": 0, "latency_p50_ms": 3100, "latency_p95_ms": 5200, "key": {"attr.plan": "free"},
      "change_usd": 0.095602,
      "prior": {
       "calls": 1, "input_tokens": 400, "output_tokens": 20, "cost_usd": 0.00023, "unpriced_calls": 0,
       "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
       "error_pct": 0, "latency_p50_ms": 120, "latency_p95_ms": 120
      }
     },
     {
      "calls": 1, "input_tokens": 205, "output_tokens": 10, "cost_usd": 0.000118, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null, "key": {"attr.plan": "staff"},
      "change_usd": 0.000118,
      "prior": {
       "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
       "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": null, "errors": 0, "error_pct": null,
       "latency_p50_ms": null, "latency_p95_ms": null
      }
     },
     {
      "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
      "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": null, "errors": 0, "error_pct": null,
      "latency_p50_ms": null, "latency_p95_ms": null, "key": {"attr.plan": "trial"}, "change_usd": -0.000325,
      "prior": {
       "calls": 1, "input_tokens": 500, "output_tokens": 50, "cost_usd": 0.000325, "unpriced_calls": 0,
       "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
       "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null
      }
     }
    ]
   }
  },
  {
   "name": "by day in Kolkata, one release",
   "ask": {"by": "day", "release": ["2"], "tz": "Asia/Kolkata", "start": "2026-03-11", "end": "2026-03-13"},
   "only": ["rows"],
   "answer": {
    "rows": [
     {
      "calls": 1, "input_tokens": 440, "output_tokens": 15, "cost_usd": 0.000243, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null, "key": {"day": "2026-03-11"}, "change_usd": null
     },
     {
      "calls": 5, "input_tokens": 12541, "output_tokens": 1225, "cost_usd": 2.558393, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 100, "cache_write_tokens": 40, "cache_hit_pct": 1, "errors": 0,
      "error_pct": 0, "latency_p50_ms": 5200, "latency_p95_ms": 5200, "key": {"day": "2026-03-12"}, "change_usd": null
     },
     {
      "calls": 1, "input_tokens": 2000, "output_tokens": 30, "cost_usd": null, "unpriced_calls": 1,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null, "key": {"day": "2026-03-13"}, "change_usd": null
     }
    ]
   }
  },
  {
   "name": "tiers, errors and sums, by provider", "ask": {"start": "2026-03-17", "end": "2026-03-17", "by": "provider"},
   "only": ["total", "rows"],
   "answer": {
    "total": {
     "calls": 414, "input_tokens": 695000, "output_tokens": 51500, "cost_usd": 1.5588, "unpriced_calls": 8,
     "partly_priced_calls": 2, "cache_read_tokens": 100000, "cache_write_tokens": 0, "cache_hit_pct": 14, "errors": 2,
     "error_pct": 0, "latency_p50_ms": 700, "latency_p95_ms": 30000, "change_usd": 1.5588,
     "prior": {
      "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
      "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": null, "errors": 0, "error_pct": null,
      "latency_p50_ms": null, "latency_p95_ms": null
     }
    },
    "rows": [
     {
      "calls": 406, "input_tokens": 604000, "output_tokens": 50400, "cost_usd": 1.5558, "unpriced_calls": 1,
      "partly_priced_calls": 2, "cache_read_tokens": 100000, "cache_write_tokens": 0, "cache_hit_pct": 17, "errors": 2,
      "error_pct": 0, "latency_p50_ms": 20, "latency_p95_ms": 30000, "key": {"provider": null}, "change_usd": 1.5558,
      "prior": {
       "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
       "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": null, "errors": 0, "error_pct": null,
       "latency_p50_ms": null, "latency_p95_ms": null
      }
     },
     {
      "calls": 8, "input_tokens": 91000, "output_tokens": 1100, "cost_usd": 0.003, "unpriced_calls": 7,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": 700, "latency_p95_ms": 700, "key": {"provider": "nest"}, "change_usd": 0.003,
      "prior": {
       "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
       "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": null, "errors": 0, "error_pct": null,
       "latency_p50_ms": null, "latency_p95_ms": null
      }
     }
    ]
   }
  },
  {
   "name": "the second by fewest calls before",
   "ask": {"by": "purpose", "order": "prior_calls", "offset": 1, "limit": 1},
   "only": ["rows", "others", "rows_total", "next_offset"],
   "answer": {
    "rows": [
     {
      "calls": 1, "input_tokens": 100, "output_tokens": 10, "cost_usd": null, "unpriced_calls": 1,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null, "key": {"purpose": "cluster"}, "change_usd": null,
      "prior": {
       "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
       "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": null, "errors": 0, "error_pct": null,
       "latency_p50_ms": null, "latency_p95_ms": null
      }
     }
    ],
    "others": null, "rows_total": 7, "next_offset": 2
   }
  },
  {
   "name": "a page in the usual order", "ask": {"by": "purpose", "offset": 1, "limit": 1},
   "only": ["rows", "rows_total", "next_offset"],
   "answer": {
    "rows": [
     {
      "calls": 1, "input_tokens": 700, "output_tokens": 70, "cost_usd": 1.25, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null, "key": {"purpose": "theme"}, "change_usd": 1.25,
      "prior": {
       "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
       "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": null, "errors": 0, "error_pct": null,
       "latency_p50_ms": null, "latency_p95_ms": null
      }
     }
    ],
    "rows_total": 7, "next_offset": 2
   }
  },
  {
   "name": "the last of a purpose by day", "ask": {"by": "purpose", "then_by": "day", "offset": 3, "limit": 1},
   "only": ["rows", "rows_total", "next_offset"],
   "answer": {
    "rows": [
     {
      "calls": 3, "input_tokens": 11001, "output_tokens": 900, "cost_usd": 0.033894, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 3200, "cache_write_tokens": 1100, "cache_hit_pct": 29, "errors": 0,
      "error_pct": 0, "latency_p50_ms": 3100, "latency_p95_ms": 3100, "key": {"day": "2026-03-10", "purpose": "check"},
      "change_usd": null
     }
    ],
    "rows_total": 14, "next_offset": 4
   }
  },
  {
   "name": "the largest rise", "ask": {"by": "model", "order": "-change_usd", "offset": 0, "limit": 1},
   "only": ["rows", "rows_total", "next_offset"],
   "answer": {
    "rows": [
     {
      "calls": 11, "input_tokens": 35401, "output_tokens": 3350, "cost_usd": 2.665794, "unpriced_calls": 1,
      "partly_priced_calls": 0, "cache_read_tokens": 4200, "cache_write_tokens": 1900, "cache_hit_pct": 12, "errors": 0,
      "error_pct": 0, "latency_p50_ms": 1200, "latency_p95_ms": 5200, "key": {"model": "heron"}, "change_usd": 2.640144,
      "prior": {
       "calls": 3, "input_tokens": 6000, "output_tokens": 600, "cost_usd": 0.02565, "unpriced_calls": 0,
       "partly_priced_calls": 0, "cache_read_tokens": 500, "cache_write_tokens": 0, "cache_hit_pct": 8, "errors": 0,
       "error_pct": 0, "latency_p50_ms": 900, "latency_p95_ms": 900
      }
     }
    ],
    "rows_total": 4, "next_offset": 1
   }
  },
  {
   "name": "the fewest calls", "ask": {"by": "purpose", "order": "calls", "offset": 0, "limit": 1},
   "only": ["total", "rows"],
   "answer": {
    "total": {
     "calls": 31, "input_tokens": 49907, "output_tokens": 4347, "cost_usd": 5.582628, "unpriced_calls": 5,
     "partly_priced_calls": 1, "cache_read_tokens": 4300, "cache_write_tokens": 1940, "cache_hit_pct": 9, "errors": 0,
     "error_pct": 0, "latency_p50_ms": 840, "latency_p95_ms": 5200, "change_usd": 5.556423,
     "prior": {
      "calls": 5, "input_tokens": 6900, "output_tokens": 670, "cost_usd": 0.026205, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 500, "cache_write_tokens": 0, "cache_hit_pct": 7, "errors": 0,
      "error_pct": 0, "latency_p50_ms": 120, "latency_p95_ms": 900
     }
    },
    "rows": [
     {
      "calls": 1, "input_tokens": 700, "output_tokens": 70, "cost_usd": 1.25, "unpriced_calls": 0,
      "partly_priced_calls": 0, "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": 0, "errors": 0,
      "error_pct": 0, "latency_p50_ms": null, "latency_p95_ms": null, "key": {"purpose": "theme"}, "change_usd": 1.25,
      "prior": {
       "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
       "cache_read_tokens": 0, "cache_write_tokens": 0, "cache_hit_pct": null, "errors": 0, "error_pct": null,
       "latency_p50_ms": null, "latency_p95_ms": null
      }
     }
    ]
   }
  }
 ]
}
{% endcall %}
