{% call worked_answers(ref('list_calls')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15", "limit": 2},
 "questions": [
  {
   "name": "the newest", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "purpose": null, "model": null, "provider": null, "attributes": {}
    },
    "total": null,
    "items": [
     {
      "call_id": "k31", "called_at": "2026-03-15T23:59:59.999999Z", "model": "owl", "provider": null,
      "service_tier": null, "purpose": "theme", "session_id": "gone", "input_tokens": 700, "output_tokens": 70,
      "cache_read_tokens": null, "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null,
      "error": null, "cost_usd": 1.25, "partly_priced": false, "reported_cost_usd": 1.25, "table_cost_usd": null,
      "price_entry": null, "price_source": null, "input_hash": null, "quality_score": 0.4, "is_shadow": false,
      "latency_ms": null, "attributes": {"feature": "digest"}, "trace_id": null, "span_id": null,
      "parent_span_id": null
     },
     {
      "call_id": "k30", "called_at": "2026-03-15T13:01:00Z", "model": "wren", "provider": null, "service_tier": null,
      "purpose": "route", "session_id": "x1", "input_tokens": 205, "output_tokens": 10, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.000118, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": 0.000118,
      "price_entry": "wren", "price_source": "workspace", "input_hash": null, "quality_score": null, "is_shadow": false,
      "latency_ms": null, "attributes": {"plan": "staff", "customer": "zenith"}, "trace_id": null, "span_id": null,
      "parent_span_id": null
     }
    ],
    "next_cursor": "323032362d30332d31355431333a30313a30305a206b3330", "next_offset": null
   }
  },
  {
   "name": "a later page of one prompt",
   "ask": {"input_hash": "h2", "cursor_at": "2026-03-12T08:01:00Z", "cursor_id": "k20"},
   "only": ["items", "next_cursor"],
   "answer": {
    "items": [
     {
      "call_id": "k19", "called_at": "2026-03-12T08:01:00Z", "model": "wren", "provider": null, "service_tier": null,
      "purpose": "route", "session_id": "b02", "input_tokens": 441, "output_tokens": 15, "cache_read_tokens": 100,
      "cache_write_tokens": 40, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.000243, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": 0.000243,
      "price_entry": "wren", "price_source": "workspace", "input_hash": "h2", "quality_score": null, "is_shadow": false,
      "latency_ms": null, "attributes": {"plan": "pro", "customer": "zenith"}, "trace_id": null, "span_id": null,
      "parent_span_id": null
     },
     {
      "call_id": "k18", "called_at": "2026-03-10T20:01:00Z", "model": "wren", "provider": null, "service_tier": null,
      "purpose": "route", "session_id": "b01", "input_tokens": 440, "output_tokens": 15, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.000243, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": 0.000243,
      "price_entry": "wren", "price_source": "workspace", "input_hash": "h2", "quality_score": 0.2, "is_shadow": false,
      "latency_ms": null, "attributes": {"plan": "pro"}, "trace_id": null, "span_id": null, "parent_span_id": null
     }
    ],
    "next_cursor": "323032362d30332d31305432303a30313a30305a206b3138"
   }
  },
  {
   "name": "a session's real calls", "ask": {"session_id": "b03", "is_shadow": false}, "only": ["items"],
   "answer": {
    "items": [
     {
      "call_id": "k20", "called_at": "2026-03-12T08:01:00Z", "model": "heron", "provider": null, "service_tier": null,
      "purpose": "review", "session_id": "b03", "input_tokens": 9000, "output_tokens": 1000, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.056, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": 0.056,
      "price_entry": "heron", "price_source": "workspace", "input_hash": null, "quality_score": 0.5, "is_shadow": false,
      "latency_ms": 5200, "attributes": {"plan": "free"}, "trace_id": null, "span_id": null, "parent_span_id": null
     }
    ]
   }
  },
  {
   "name": "unpriced and scored", "ask": {"unpriced": true, "scored": true}, "only": ["items"],
   "answer": {
    "items": [
     {
      "call_id": "k29", "called_at": "2026-03-15T12:01:00Z", "model": "owl", "provider": null, "service_tier": null,
      "purpose": "summary", "session_id": "b13", "input_tokens": 600, "output_tokens": 60, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": null, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": null, "price_entry": null,
      "price_source": null, "input_hash": null, "quality_score": 0.3, "is_shadow": false, "latency_ms": null,
      "attributes": {"plan": "free"}, "trace_id": null, "span_id": null, "parent_span_id": null
     }
    ]
   }
  },
  {
   "name": "suspect", "ask": {"suspect": true, "limit": 1}, "only": ["items"],
   "answer": {
    "items": [
     {
      "call_id": "k32", "called_at": "2026-03-15T11:00:00Z", "model": "wren", "provider": null, "service_tier": null,
      "purpose": "label", "session_id": "b12", "input_tokens": 300, "output_tokens": 30, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.9, "partly_priced": false, "reported_cost_usd": 0.9, "table_cost_usd": 0.000195,
      "price_entry": "wren", "price_source": "workspace", "input_hash": null, "quality_score": 0.3, "is_shadow": false,
      "latency_ms": null, "attributes": {"plan": "pro"}, "trace_id": null, "span_id": null, "parent_span_id": null
     }
    ]
   }
  },
  {
   "name": "partly priced", "ask": {"start": "2026-03-17", "end": "2026-03-17", "partly_priced": true, "failed": false},
   "only": ["items"],
   "answer": {
    "items": [
     {
      "call_id": "m5", "called_at": "2026-03-17T10:02:00Z", "model": "wren", "provider": null, "service_tier": null,
      "purpose": "route", "session_id": "r3", "input_tokens": 1000, "output_tokens": 100, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {"web_searches": 2}, "is_aggregate": false, "requests": null,
      "error": null, "cost_usd": 0.00065, "partly_priced": true, "reported_cost_usd": null, "table_cost_usd": 0.00065,
      "price_entry": "wren", "price_source": "workspace", "input_hash": null, "quality_score": null, "is_shadow": false,
      "latency_ms": null, "attributes": {"plan": "free", "customer": "acme"}, "trace_id": null, "span_id": null,
      "parent_span_id": null
     },
     {
      "call_id": "m3", "called_at": "2026-03-17T09:02:00Z", "model": "wren", "provider": null, "service_tier": "flex",
      "purpose": "route", "session_id": "r2", "input_tokens": 1000, "output_tokens": 100, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.00065, "partly_priced": true, "reported_cost_usd": null, "table_cost_usd": 0.00065,
      "price_entry": "wren", "price_source": "workspace", "input_hash": null, "quality_score": null, "is_shadow": false,
      "latency_ms": null, "attributes": {"plan": "pro"}, "trace_id": null, "span_id": null, "parent_span_id": null
     }
    ]
   }
  },
  {
   "name": "failed", "ask": {"start": "2026-03-17", "end": "2026-03-17", "failed": true}, "only": ["items"],
   "answer": {
    "items": [
     {
      "call_id": "m8", "called_at": "2026-03-17T11:02:00Z", "model": "heron", "provider": null, "service_tier": null,
      "purpose": "check", "session_id": "r4", "input_tokens": null, "output_tokens": null, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": "Timeout",
      "cost_usd": null, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": null,
      "price_entry": "heron", "price_source": "workspace", "input_hash": null, "quality_score": null,
      "is_shadow": false, "latency_ms": 30000, "attributes": {"plan": "free"}, "trace_id": null, "span_id": null,
      "parent_span_id": null
     },
     {
      "call_id": "m7", "called_at": "2026-03-17T11:01:00Z", "model": "heron", "provider": null, "service_tier": null,
      "purpose": "check", "session_id": "r4", "input_tokens": null, "output_tokens": null, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": "RateLimitError",
      "cost_usd": 0, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": 0, "price_entry": "heron",
      "price_source": "workspace", "input_hash": null, "quality_score": null, "is_shadow": false, "latency_ms": 20,
      "attributes": {"plan": "free"}, "trace_id": null, "span_id": null, "parent_span_id": null
     }
    ]
   }
  },
  {
   "name": "three made together, in one release", "ask": {"end": "2026-03-12T08:01:00Z", "limit": 1, "release": ["2"]},
   "only": ["next_cursor"], "answer": {"next_cursor": "323032362d30332d31325430383a30313a30305a206b3231"}
  },
  {
   "name": "a session's newest", "ask": {"session_id": "b03", "limit": 1}, "only": ["next_cursor"],
   "answer": {"next_cursor": "323032362d30332d31325430383a30313a30305a206b3231"}
  },
  {
   "name": "priced and not scored, on one model",
   "ask": {"unpriced": false, "scored": false, "suspect": false, "model": "heron", "limit": 3}, "only": ["next_cursor"],
   "answer": {"next_cursor": "323032362d30332d31305430393a34303a30305a206b3137"}
  },
  {
   "name": "the second dearest", "ask": {"order": "-cost_usd", "offset": 1, "limit": 1, "count": true},
   "only": ["items", "total", "next_offset", "next_cursor"],
   "answer": {
    "total": 31,
    "items": [
     {
      "call_id": "k31", "called_at": "2026-03-15T23:59:59.999999Z", "model": "owl", "provider": null,
      "service_tier": null, "purpose": "theme", "session_id": "gone", "input_tokens": 700, "output_tokens": 70,
      "cache_read_tokens": null, "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null,
      "error": null, "cost_usd": 1.25, "partly_priced": false, "reported_cost_usd": 1.25, "table_cost_usd": null,
      "price_entry": null, "price_source": null, "input_hash": null, "quality_score": 0.4, "is_shadow": false,
      "latency_ms": null, "attributes": {"feature": "digest"}, "trace_id": null, "span_id": null,
      "parent_span_id": null
     }
    ],
    "next_cursor": null, "next_offset": 2
   }
  },
  {
   "name": "the unpriced, counted", "ask": {"unpriced": true, "count": true}, "only": ["total"], "answer": {"total": 5}
  },
  {
   "name": "the priced, counted", "ask": {"unpriced": false, "count": true}, "only": ["total"], "answer": {"total": 26}
  },
  {
   "name": "the largest, with a tie, of two searches",
   "ask": {
    "order": "-input_tokens", "purpose": "label", "unpriced": false, "scored": false, "offset": 0, "limit": 1,
    "count": true
   },
   "only": ["items", "total", "next_offset"],
   "answer": {
    "total": 4,
    "items": [
     {
      "call_id": "k34", "called_at": "2026-03-15T11:00:00Z", "model": "wren", "provider": null, "service_tier": null,
      "purpose": "label", "session_id": "b12", "input_tokens": 700, "output_tokens": 30, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.000395, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": 0.000395,
      "price_entry": "wren", "price_source": "workspace", "input_hash": "h4", "quality_score": null, "is_shadow": false,
      "latency_ms": null, "attributes": {"plan": "pro"}, "trace_id": null, "span_id": null, "parent_span_id": null
     }
    ],
    "next_offset": 1
   }
  },
  {
   "name": "an offset with no order", "ask": {"offset": 1}, "status": 422,
   "answer": {"detail": "order: a sorted list is paged by `offset`, and any other by `cursor`"}
  },
  {
   "name": "a cursor with an order", "ask": {"order": "cost_usd", "offset": 0, "cursor_id": "k34"}, "status": 422,
   "answer": {"detail": "order: a sorted list is paged by `offset`, and any other by `cursor`"}
  },
  {
   "name": "a session's later page, counted",
   "ask": {"session_id": "b12", "cursor_at": "2026-03-15T11:05:00Z", "cursor_id": "k36", "limit": 2, "count": true},
   "only": ["next_cursor", "total"],
   "answer": {"total": 6, "next_cursor": "323032362d30332d31355431313a30303a30305a206b3334"}
  },
  {
   "name": "the nearest to its table cost",
   "ask": {"start": "2026-03-12T11:00:00Z", "end": "2026-03-18", "order": "cost_gap_usd", "offset": 0, "limit": 1},
   "only": ["items"],
   "answer": {
    "items": [
     {
      "call_id": "k23", "called_at": "2026-03-12T11:01:00Z", "model": "heron", "provider": null, "service_tier": null,
      "purpose": "check", "session_id": "b06", "input_tokens": 1000, "output_tokens": null, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.0015, "partly_priced": false, "reported_cost_usd": 0.0015, "table_cost_usd": 0.002,
      "price_entry": "heron", "price_source": "workspace", "input_hash": "h3", "quality_score": null,
      "is_shadow": false, "latency_ms": null, "attributes": {"plan": "pro"}, "trace_id": null, "span_id": null,
      "parent_span_id": null
     }
    ]
   }
  },
  {
   "name": "a last page that is full", "ask": {"session_id": "b03", "order": "cost_usd", "offset": 1, "limit": 1},
   "only": ["next_offset"], "answer": {"next_offset": null}
  }
 ]
}
{% endcall %}
