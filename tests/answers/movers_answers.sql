{% call worked_answers(ref('movers')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15"},
 "questions": [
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
  },
  {
   "name": "the week, with every part that differs", "ask": {},
   "thresholds": {"mover_p": 1000, "z": 0, "top_movers": 12}, "only": ["quality", "spend"],
   "answer": {
    "quality": [
     {
      "by": "release", "value": 2, "measurable_checks": 20, "pass_rate": 25, "contribution_points": -28.9,
      "prior": {"measurable_checks": 0, "pass_rate": null}
     },
     {
      "by": "attr.plan", "value": "trial", "measurable_checks": 1, "pass_rate": 0, "contribution_points": -3.4,
      "prior": {"measurable_checks": 1, "pass_rate": 100}
     },
     {
      "by": "test", "value": "pace", "measurable_checks": 1, "pass_rate": 0, "contribution_points": -2.1,
      "prior": {"measurable_checks": 0, "pass_rate": null}
     },
     {
      "by": "channel", "value": "voice", "measurable_checks": 22, "pass_rate": 50, "contribution_points": -21.4,
      "prior": {"measurable_checks": 8, "pass_rate": 88}
     },
     {
      "by": "procedure", "value": "tone", "measurable_checks": 4, "pass_rate": 50, "contribution_points": -4.5,
      "prior": {"measurable_checks": 1, "pass_rate": 100}
     },
     {
      "by": "procedure", "value": "refund", "measurable_checks": 25, "pass_rate": 52, "contribution_points": -21.1,
      "prior": {"measurable_checks": 12, "pass_rate": 83}
     },
     {
      "by": "attr.plan", "value": "pro", "measurable_checks": 21, "pass_rate": 52, "contribution_points": -19.3,
      "prior": {"measurable_checks": 8, "pass_rate": 88}
     },
     {
      "by": "test", "value": "wording", "measurable_checks": 35, "pass_rate": 51, "contribution_points": -26.3,
      "prior": {"measurable_checks": 0, "pass_rate": null}
     },
     {
      "by": "attr.customer", "value": "zenith", "measurable_checks": 5, "pass_rate": 60, "contribution_points": -5.3,
      "prior": {"measurable_checks": 2, "pass_rate": 100}
     },
     {
      "by": "agent", "value": "bo", "measurable_checks": 2, "pass_rate": 50, "contribution_points": -1.6,
      "prior": {"measurable_checks": 0, "pass_rate": null}
     },
     {
      "by": "version", "value": "cc1e00b63d7e6e5c", "measurable_checks": 17, "pass_rate": 18,
      "contribution_points": -27.9, "prior": {"measurable_checks": 0, "pass_rate": null}
     }
    ],
    "spend": [
     {
      "by": "release", "value": 2, "calls": 11, "cost_usd": 2.558791, "tokens_per_call": 1559, "cache_hit_pct": 1,
      "change_usd": 2.558791, "prior": {"calls": 0, "cost_usd": 0, "tokens_per_call": null, "cache_hit_pct": null}
     },
     {
      "by": "attr.customer", "value": "acme", "calls": 4, "cost_usd": 2.503188, "tokens_per_call": 646,
      "cache_hit_pct": 43, "change_usd": 2.502958,
      "prior": {"calls": 1, "cost_usd": 0.00023, "tokens_per_call": 420, "cache_hit_pct": 0}
     },
     {
      "by": "test", "value": "wording", "calls": 20, "cost_usd": 2.64321, "tokens_per_call": 2139, "cache_hit_pct": 11,
      "change_usd": 2.64321, "prior": {"calls": 0, "cost_usd": 0, "tokens_per_call": null, "cache_hit_pct": null}
     },
     {
      "by": "agent", "value": null, "calls": 3, "cost_usd": 2.038, "tokens_per_call": 2823, "cache_hit_pct": 0,
      "change_usd": 2.038, "prior": {"calls": 0, "cost_usd": 0, "tokens_per_call": null, "cache_hit_pct": null}
     },
     {
      "by": "attr.feature", "value": "digest", "calls": 1, "cost_usd": 1.25, "tokens_per_call": 770, "cache_hit_pct": 0,
      "change_usd": 1.25, "prior": {"calls": 0, "cost_usd": 0, "tokens_per_call": null, "cache_hit_pct": null}
     },
     {
      "by": "model", "value": "owl", "calls": 4, "cost_usd": 1.25, "tokens_per_call": 1108, "cache_hit_pct": 0,
      "change_usd": 1.25, "prior": {"calls": 0, "cost_usd": 0, "tokens_per_call": null, "cache_hit_pct": null}
     },
     {
      "by": "purpose", "value": "route", "calls": 9, "cost_usd": 0.751004, "tokens_per_call": 449, "cache_hit_pct": 3,
      "change_usd": 0.750774, "prior": {"calls": 1, "cost_usd": 0.00023, "tokens_per_call": 420, "cache_hit_pct": 0}
     },
     {
      "by": "model", "value": "wren", "calls": 9, "cost_usd": 0.751654, "tokens_per_call": 346, "cache_hit_pct": 3,
      "change_usd": 0.751099, "prior": {"calls": 2, "cost_usd": 0.000555, "tokens_per_call": 485, "cache_hit_pct": 0}
     },
     {
      "by": "purpose", "value": "check", "calls": 11, "cost_usd": 2.548944, "tokens_per_call": 1802,
      "cache_hit_pct": 23, "change_usd": 2.536794,
      "prior": {"calls": 2, "cost_usd": 0.01215, "tokens_per_call": 1650, "cache_hit_pct": 17}
     },
     {
      "by": "channel", "value": "chat", "calls": 11, "cost_usd": 0.095949, "tokens_per_call": 2466, "cache_hit_pct": 13,
      "change_usd": 0.095719, "prior": {"calls": 1, "cost_usd": 0.00023, "tokens_per_call": 420, "cache_hit_pct": 0}
     },
     {
      "by": "attr.plan", "value": "free", "calls": 10, "cost_usd": 0.095832, "tokens_per_call": 2691,
      "cache_hit_pct": 13, "change_usd": 0.095602,
      "prior": {"calls": 1, "cost_usd": 0.00023, "tokens_per_call": 420, "cache_hit_pct": 0}
     },
     {
      "by": "model", "value": "acme/Heron-20260101", "calls": 1, "cost_usd": 0.014, "tokens_per_call": 5400,
      "cache_hit_pct": 0, "change_usd": 0.014,
      "prior": {"calls": 0, "cost_usd": 0, "tokens_per_call": null, "cache_hit_pct": null}
     }
    ]
   }
  },
  {
   "name": "two days, with a loose bar", "ask": {"start": "2026-03-09T09:00:00Z", "end": "2026-03-10T23:00:00Z"},
   "thresholds": {"mover_p": 12, "z": 0.3, "top_movers": 8}, "only": ["quality", "spend"],
   "answer": {"quality": [], "spend": []}
  },
  {
   "name": "a later part, with a looser one", "ask": {"start": "2026-03-10T09:30:00Z", "end": "2026-03-12T09:30:00Z"},
   "thresholds": {"mover_p": 20, "z": 0.5, "top_movers": 8}, "only": ["quality", "spend"],
   "answer": {"quality": [], "spend": []}
  }
 ]
}
{% endcall %}
