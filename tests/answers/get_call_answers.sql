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
    }
   }
  },
  {
   "name": "web searches", "ask": {"call_id": "m4"}, "only": ["cost_usd", "price"],
   "answer": {
    "cost_usd": 0.033,
    "price": {
     "model": "heron", "source": "workspace", "service_tier": null, "input_per_m": 2, "output_per_m": 10,
     "cache_read_per_m": 0.2, "cache_write_per_m": 2.5, "extra_prices": {"web_searches": 10},
     "effective_from": "2026-03-10", "above": null
    }
   }
  },
  {
   "name": "an unknown call", "ask": {"call_id": "nope"}, "status": 404, "answer": {"detail": "no model call \"nope\""}
  }
 ]
}
{% endcall %}
