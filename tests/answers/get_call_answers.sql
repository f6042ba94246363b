{% call worked_answers(ref('get_call')) %}
{
 "questions": [
  {
   "name": "one token into a dearer tier", "ask": {"call_id": "k17"},
   "answer": {
    "call_id": "k17", "called_at": "2026-03-10T09:40:00Z", "model": "heron", "provider": null, "service_tier": null,
    "purpose": "check", "session_id": "a09", "input_tokens": 5001, "output_tokens": 400, "cache_read_tokens": 3000,
    "cache_write_tokens": 1000, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
    "cost_usd": 0.017204, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": 0.017204,
    "price_entry": "heron", "price_source": "workspace", "input_hash": "h1", "quality_score": null, "is_shadow": false,
    "latency_ms": null, "attributes": {"plan": "free"}, "trace_id": null, "span_id": null, "parent_span_id": null,
    "price": {
     "model": "heron", "source": "workspace", "service_tier": null, "input_per_m": 4, "output_per_m": 20,
     "cache_read_per_m": 0.4, "cache_write_per_m": 4, "extra_prices": {"web_searches": 10},
     "effective_from": "2026-03-10", "above": 5000
    },
    "cost_lines": [
     {"unit": "input_tokens", "count": 1001, "rate_usd": 4, "per": 1000000, "cost_usd": 0.004004},
     {"unit": "cache_read_tokens", "count": 3000, "rate_usd": 0.4, "per": 1000000, "cost_usd": 0.0012},
     {"unit": "cache_write_tokens", "count": 1000, "rate_usd": 4, "per": 1000000, "cost_usd": 0.004},
     {"unit": "output_tokens", "count": 400, "rate_usd": 20, "per": 1000000, "cost_usd": 0.008}
    ],
    "price_note": null
   }
  },
  {
   "name": "web searches", "ask": {"call_id": "m4"}, "only": ["cost_usd", "price", "cost_lines"],
   "answer": {
    "cost_usd": 0.033,
    "price": {
     "model": "heron", "source": "workspace", "service_tier": null, "input_per_m": 2, "output_per_m": 10,
     "cache_read_per_m": 0.2, "cache_write_per_m": 2.5, "extra_prices": {"web_searches": 10},
     "effective_from": "2026-03-10", "above": null
    },
    "cost_lines": [
     {"unit": "input_tokens", "count": 1000, "rate_usd": 2, "per": 1000000, "cost_usd": 0.002},
     {"unit": "output_tokens", "count": 100, "rate_usd": 10, "per": 1000000, "cost_usd": 0.001},
     {"unit": "web_searches", "count": 3, "rate_usd": 10, "per": 1000, "cost_usd": 0.03}
    ]
   }
  },
  {
   "name": "a tier with no rates", "ask": {"call_id": "m3"}, "only": ["cost_usd", "cost_lines", "price_note"],
   "answer": {
    "cost_usd": 0.00065,
    "cost_lines": [
     {"unit": "input_tokens", "count": 1000, "rate_usd": 0.5, "per": 1000000, "cost_usd": 0.0005},
     {"unit": "output_tokens", "count": 100, "rate_usd": 1.5, "per": 1000000, "cost_usd": 0.00015}
    ],
    "price_note": "The entry has no rates for this service tier, so its standard rates stand in."
   }
  },
  {
   "name": "searches with no rate", "ask": {"call_id": "m5"}, "only": ["cost_usd", "cost_lines", "price_note"],
   "answer": {
    "cost_usd": 0.00065,
    "cost_lines": [
     {"unit": "input_tokens", "count": 1000, "rate_usd": 0.5, "per": 1000000, "cost_usd": 0.0005},
     {"unit": "output_tokens", "count": 100, "rate_usd": 1.5, "per": 1000000, "cost_usd": 0.00015},
     {"unit": "web_searches", "count": 2, "rate_usd": null, "per": 1000, "cost_usd": null}
    ],
    "price_note": "The entry has no rate for some of the usage."
   }
  },
  {
   "name": "refused", "ask": {"call_id": "m7"}, "only": ["cost_usd", "cost_lines", "price_note"],
   "answer": {"cost_usd": 0, "cost_lines": [], "price_note": "The provider refused the request, so it costs nothing."}
  },
  {
   "name": "timed out", "ask": {"call_id": "m8"}, "only": ["cost_usd", "cost_lines", "price_note"],
   "answer": {
    "cost_usd": null, "cost_lines": [],
    "price_note": "The call has no usage that the entry prices. It may have been billed."
   }
  },
  {
   "name": "an unknown call", "ask": {"call_id": "nope"}, "status": 404, "answer": {"detail": "no model call \"nope\""}
  }
 ]
}
{% endcall %}
