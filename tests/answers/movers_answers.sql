{% call worked_answers(ref('movers')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15"},
 "questions": [
  {
   "name": "the week", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": null, "purpose": null, "model": null, "provider": null,
     "attributes": {}
    },
    "quality": [], "spend": [],
    "spend_change": {
     "cost_usd": 4.681448, "prior_cost_usd": 0.026205, "change_usd": 4.655243, "volume_usd": 0.10482,
     "size_usd": 0.047924, "rate_usd": 4.502499
    }
   }
  },
  {
   "name": "one procedure and purpose", "ask": {"procedure": "refund", "purpose": "check"},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": "refund", "purpose": "check", "model": null, "provider": null,
     "attributes": {}
    },
    "quality": [
     {
      "by": "release", "value": 2, "measurable_checks": 13, "pass_rate": 15, "contribution_points": -35.3,
      "prior": {"measurable_checks": 0, "pass_rate": null}
     },
     {
      "by": "version", "value": "cc1e00b63d7e6e5c", "measurable_checks": 12, "pass_rate": 8,
      "contribution_points": -36.0, "prior": {"measurable_checks": 0, "pass_rate": null}
     }
    ],
    "spend": [],
    "spend_change": {
     "cost_usd": 2.548944, "prior_cost_usd": 0.01215, "change_usd": 2.536794, "volume_usd": 0.054675,
     "size_usd": 0.006152, "rate_usd": 2.475967
    }
   }
  }
 ]
}
{% endcall %}
