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
     }
    ],
    "spend": [],
    "spend_change": {
     "cost_usd": 2.548944, "unpriced_calls": 2, "partly_priced_calls": 0, "prior_cost_usd": 0.01215,
     "prior_unpriced_calls": 0, "prior_partly_priced_calls": 0, "change_usd": 2.536794, "volume_usd": 0.042525,
     "size_usd": 0.011448, "rate_usd": 2.482821
    },
    "quality_searched": ["agent", "attr.customer", "attr.plan", "channel", "procedure", "release", "test", "version"],
    "spend_searched": [
     "agent", "attr.customer", "attr.plan", "channel", "model", "provider", "purpose", "release", "test", "version"
    ]
   }
  },
  {
   "name": "the week, with every part that differs", "ask": {},
   "thresholds": {"mover_p": 1000, "z": 0, "top_movers": 12}, "only": ["quality", "spend"],
   "answer": {
    "quality": [
     {
      "by": "release", "value": 2, "measurable_checks": 21, "pass_rate": 24, "contribution_points": -30.3,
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
      "by": "attr.customer", "value": "zenith", "measurable_checks": 6, "pass_rate": 50, "contribution_points": -7.3,
      "prior": {"measurable_checks": 2, "pass_rate": 100}
     },
     {
      "by": "channel", "value": "voice", "measurable_checks": 22, "pass_rate": 50, "contribution_points": -20.9,
      "prior": {"measurable_checks": 8, "pass_rate": 88}
     },
     {
      "by": "procedure", "value": "tone", "measurable_checks": 4, "pass_rate": 50, "contribution_points": -4.4,
      "prior": {"measurable_checks": 1, "pass_rate": 100}
     },
     {
      "by": "procedure", "value": "refund", "measurable_checks": 25, "pass_rate": 52, "contribution_points": -20.6,
      "prior": {"measurable_checks": 12, "pass_rate": 83}
     },
     {
      "by": "attr.plan", "value": "pro", "measurable_checks": 21, "pass_rate": 52, "contribution_points": -18.9,
      "prior": {"measurable_checks": 8, "pass_rate": 88}
     },
     {
      "by": "agent", "value": "bo", "measurable_checks": 2, "pass_rate": 50, "contribution_points": -1.5,
      "prior": {"measurable_checks": 0, "pass_rate": null}
     }
    ],
    "spend": [
     {
      "by": "attr.customer", "value": "acme", "calls": 4, "cost_usd": 2.503188, "unpriced_calls": 1,
      "partly_priced_calls": 1, "tokens_per_call": 646, "cache_hit_pct": 43, "change_usd": 2.502958,
      "prior": {
       "calls": 1, "cost_usd": 0.00023, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 420,
       "cache_hit_pct": 0
      }
     },
     {
      "by": "release", "value": 2, "calls": 17, "cost_usd": 3.459971, "unpriced_calls": 4, "partly_priced_calls": 1,
      "tokens_per_call": 1159, "cache_hit_pct": 1, "change_usd": 3.459971,
      "prior": {
       "calls": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": null,
       "cache_hit_pct": null
      }
     },
     {
      "by": "test", "value": "wording", "calls": 26, "cost_usd": 3.54439, "unpriced_calls": 5, "partly_priced_calls": 1,
      "tokens_per_call": 1744, "cache_hit_pct": 10, "change_usd": 3.54439,
      "prior": {
       "calls": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": null,
       "cache_hit_pct": null
      }
     },
     {
      "by": "agent", "value": null, "calls": 3, "cost_usd": 2.038, "unpriced_calls": 0, "partly_priced_calls": 0,
      "tokens_per_call": 2823, "cache_hit_pct": 0, "change_usd": 2.038,
      "prior": {
       "calls": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": null,
       "cache_hit_pct": null
      }
     },
     {
      "by": "model", "value": "wren", "calls": 14, "cost_usd": 1.652834, "unpriced_calls": 0, "partly_priced_calls": 1,
      "tokens_per_call": 397, "cache_hit_pct": 2, "change_usd": 1.652279,
      "prior": {
       "calls": 2, "cost_usd": 0.000555, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 485,
       "cache_hit_pct": 0
      }
     },
     {
      "by": "attr.feature", "value": "digest", "calls": 1, "cost_usd": 1.25, "unpriced_calls": 0,
      "partly_priced_calls": 0, "tokens_per_call": 770, "cache_hit_pct": 0, "change_usd": 1.25,
      "prior": {
       "calls": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": null,
       "cache_hit_pct": null
      }
     },
     {
      "by": "model", "value": "owl", "calls": 5, "cost_usd": 1.25, "unpriced_calls": 4, "partly_priced_calls": 0,
      "tokens_per_call": 908, "cache_hit_pct": 0, "change_usd": 1.25,
      "prior": {
       "calls": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": null,
       "cache_hit_pct": null
      }
     },
     {
      "by": "purpose", "value": "label", "calls": 5, "cost_usd": 0.90118, "unpriced_calls": 0, "partly_priced_calls": 0,
      "tokens_per_call": 490, "cache_hit_pct": 0, "change_usd": 0.900855,
      "prior": {
       "calls": 1, "cost_usd": 0.000325, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 550,
       "cache_hit_pct": 0
      }
     },
     {
      "by": "purpose", "value": "route", "calls": 9, "cost_usd": 0.751004, "unpriced_calls": 1,
      "partly_priced_calls": 1, "tokens_per_call": 449, "cache_hit_pct": 3, "change_usd": 0.750774,
      "prior": {
       "calls": 1, "cost_usd": 0.00023, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 420,
       "cache_hit_pct": 0
      }
     },
     {
      "by": "purpose", "value": "check", "calls": 11, "cost_usd": 2.548944, "unpriced_calls": 2,
      "partly_priced_calls": 0, "tokens_per_call": 1802, "cache_hit_pct": 23, "change_usd": 2.536794,
      "prior": {
       "calls": 2, "cost_usd": 0.01215, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 1650,
       "cache_hit_pct": 17
      }
     },
     {
      "by": "channel", "value": "chat", "calls": 11, "cost_usd": 0.095949, "unpriced_calls": 3,
      "partly_priced_calls": 1, "tokens_per_call": 2466, "cache_hit_pct": 13, "change_usd": 0.095719,
      "prior": {
       "calls": 1, "cost_usd": 0.00023, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 420,
       "cache_hit_pct": 0
      }
     },
     {
      "by": "attr.plan", "value": "free", "calls": 10, "cost_usd": 0.095832, "unpriced_calls": 3,
      "partly_priced_calls": 1, "tokens_per_call": 2691, "cache_hit_pct": 13, "change_usd": 0.095602,
      "prior": {
       "calls": 1, "cost_usd": 0.00023, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 420,
       "cache_hit_pct": 0
      }
     }
    ]
   }
  },
  {
   "name": "a later part, with a looser one", "ask": {"start": "2026-03-10T09:30:00Z", "end": "2026-03-12T09:30:00Z"},
   "thresholds": {"mover_p": 20.0, "z": 0.5, "top_movers": 8}, "only": ["quality", "spend"],
   "answer": {
    "quality": [
     {
      "by": "release", "value": 2, "measurable_checks": 6, "pass_rate": 0, "contribution_points": -53.3,
      "prior": {"measurable_checks": 0, "pass_rate": null}
     },
     {
      "by": "channel", "value": "chat", "measurable_checks": 5, "pass_rate": 0, "contribution_points": -43.8,
      "prior": {"measurable_checks": 8, "pass_rate": 88}
     },
     {
      "by": "attr.plan", "value": "free", "measurable_checks": 4, "pass_rate": 0, "contribution_points": -34.3,
      "prior": {"measurable_checks": 7, "pass_rate": 86}
     },
     {
      "by": "attr.customer", "value": "zenith", "measurable_checks": 1, "pass_rate": 0, "contribution_points": -10.1,
      "prior": {"measurable_checks": 2, "pass_rate": 100}
     },
     {
      "by": "test", "value": "wording", "measurable_checks": 10, "pass_rate": 20, "contribution_points": -71.4,
      "prior": {"measurable_checks": 13, "pass_rate": 92}
     },
     {
      "by": "procedure", "value": "refund", "measurable_checks": 7, "pass_rate": 29, "contribution_points": -50.2,
      "prior": {"measurable_checks": 13, "pass_rate": 100}
     }
    ],
    "spend": [
     {
      "by": "attr.plan", "value": "pro", "calls": 2, "cost_usd": 0.000486, "unpriced_calls": 0,
      "partly_priced_calls": 0, "tokens_per_call": 456, "cache_hit_pct": 11, "change_usd": -0.058528,
      "prior": {
       "calls": 8, "cost_usd": 0.059013, "unpriced_calls": 1, "partly_priced_calls": 0, "tokens_per_call": 2035,
       "cache_hit_pct": 7
      }
     }
    ]
   }
  },
  {
   "name": "with sums of many requests", "ask": {"start": "2026-03-13", "end": "2026-03-18"},
   "thresholds": {"mover_p": 12.0, "z": 0.3, "top_movers": 6}, "only": ["quality", "spend", "spend_change"],
   "answer": {
    "quality": [
     {
      "by": "version", "value": "cc1e00b63d7e6e5c", "measurable_checks": 4, "pass_rate": 50,
      "contribution_points": 16.4, "prior": {"measurable_checks": 13, "pass_rate": 8}
     },
     {
      "by": "attr.customer", "value": "acme", "measurable_checks": 4, "pass_rate": 100, "contribution_points": 9.9,
      "prior": {"measurable_checks": 7, "pass_rate": 43}
     },
     {
      "by": "procedure", "value": "booking", "measurable_checks": 9, "pass_rate": 67, "contribution_points": 7.9,
      "prior": {"measurable_checks": 6, "pass_rate": 33}
     },
     {
      "by": "procedure", "value": "refund", "measurable_checks": 15, "pass_rate": 33, "contribution_points": -18.2,
      "prior": {"measurable_checks": 26, "pass_rate": 62}
     },
     {
      "by": "attr.customer", "value": "zenith", "measurable_checks": 3, "pass_rate": 0, "contribution_points": -7.6,
      "prior": {"measurable_checks": 5, "pass_rate": 60}
     },
     {
      "by": "attr.plan", "value": "trial", "measurable_checks": 4, "pass_rate": 25, "contribution_points": -6.3,
      "prior": {"measurable_checks": 1, "pass_rate": 100}
     }
    ],
    "spend": [
     {
      "by": "attr.customer", "value": "acme", "calls": 4, "cost_usd": 0.033688, "unpriced_calls": 1,
      "partly_priced_calls": 2, "tokens_per_call": 556, "cache_hit_pct": 0, "change_usd": -2.469463,
      "prior": {
       "calls": 2, "cost_usd": 2.50315, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 1280,
       "cache_hit_pct": 43
      }
     },
     {
      "by": "model", "value": "wren", "calls": 12, "cost_usd": 2.352635, "unpriced_calls": 0, "partly_priced_calls": 3,
      "tokens_per_call": 608, "cache_hit_pct": 0, "change_usd": 2.350812,
      "prior": {
       "calls": 7, "cost_usd": 0.001824, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 460,
       "cache_hit_pct": 3
      }
     },
     {
      "by": "test", "value": null, "calls": 422, "cost_usd": 4.258918, "unpriced_calls": 10, "partly_priced_calls": 2,
      "tokens_per_call": 1785, "cache_hit_pct": 14, "change_usd": 4.199323,
      "prior": {
       "calls": 5, "cost_usd": 0.059595, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 2754,
       "cache_hit_pct": 4
      }
     },
     {
      "by": "purpose", "value": "label", "calls": 6, "cost_usd": 1.25118, "unpriced_calls": 0, "partly_priced_calls": 0,
      "tokens_per_call": 592, "cache_hit_pct": 0, "change_usd": 1.250855,
      "prior": {
       "calls": 1, "cost_usd": 0.000325, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 550,
       "cache_hit_pct": 0
      }
     },
     {
      "by": "purpose", "value": "route", "calls": 14, "cost_usd": 0.751455, "unpriced_calls": 9,
      "partly_priced_calls": 3, "tokens_per_call": 6846, "cache_hit_pct": 0, "change_usd": 0.750607,
      "prior": {
       "calls": 6, "cost_usd": 0.000849, "unpriced_calls": 1, "partly_priced_calls": 0, "tokens_per_call": 601,
       "cache_hit_pct": 3
      }
     },
     {
      "by": "purpose", "value": "check", "calls": 406, "cost_usd": 1.5245, "unpriced_calls": 2,
      "partly_priced_calls": 0, "tokens_per_call": 1609, "cache_hit_pct": 17, "change_usd": -1.032094,
      "prior": {
       "calls": 11, "cost_usd": 2.556594, "unpriced_calls": 1, "partly_priced_calls": 0, "tokens_per_call": 2002,
       "cache_hit_pct": 23
      }
     }
    ],
    "spend_change": {
     "cost_usd": 5.160135, "unpriced_calls": 13, "partly_priced_calls": 3, "prior_cost_usd": 2.702768,
     "prior_unpriced_calls": 2, "prior_partly_priced_calls": 0, "change_usd": 2.457368, "volume_usd": 102.222679,
     "size_usd": -24.38093, "rate_usd": -75.384381
    }
   }
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12"}, "only": ["quality", "spend"],
   "thresholds": {"mover_p": 1000, "z": 0, "top_movers": 6},
   "answer": {
    "quality": [
     {
      "by": "channel", "value": "app", "measurable_checks": 30, "pass_rate": 23, "contribution_points": -44.8,
      "prior": {"measurable_checks": 12, "pass_rate": 100}
     },
     {
      "by": "attr.customer", "value": "east", "measurable_checks": 9, "pass_rate": 100, "contribution_points": 10.9,
      "prior": {"measurable_checks": 6, "pass_rate": 50}
     },
     {
      "by": "attr.customer", "value": "north", "measurable_checks": 15, "pass_rate": 20, "contribution_points": -23.4,
      "prior": {"measurable_checks": 6, "pass_rate": 100}
     },
     {
      "by": "release", "value": 6, "measurable_checks": 24, "pass_rate": 25, "contribution_points": -25.0,
      "prior": {"measurable_checks": 0, "pass_rate": null}
     },
     {
      "by": "attr.customer", "value": "south", "measurable_checks": 15, "pass_rate": 27, "contribution_points": -21.4,
      "prior": {"measurable_checks": 6, "pass_rate": 100}
     },
     {
      "by": "agent", "value": "di", "measurable_checks": 24, "pass_rate": 50, "contribution_points": -12.5,
      "prior": {"measurable_checks": 12, "pass_rate": 75}
     }
    ],
    "spend": [
     {
      "by": "release", "value": 6, "calls": 8, "cost_usd": 0.0333, "unpriced_calls": 0, "partly_priced_calls": 0,
      "tokens_per_call": 1975, "cache_hit_pct": 0, "change_usd": 0.0333,
      "prior": {
       "calls": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": null,
       "cache_hit_pct": null
      }
     },
     {
      "by": "test", "value": "size", "calls": 8, "cost_usd": 0.02395, "unpriced_calls": 0, "partly_priced_calls": 0,
      "tokens_per_call": 1538, "cache_hit_pct": 0, "change_usd": 0.02395,
      "prior": {
       "calls": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": null,
       "cache_hit_pct": null
      }
     },
     {
      "by": "channel", "value": "app", "calls": 10, "cost_usd": 0.044, "unpriced_calls": 0, "partly_priced_calls": 0,
      "tokens_per_call": 1800, "cache_hit_pct": 0, "change_usd": 0.032,
      "prior": {
       "calls": 4, "cost_usd": 0.012, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 1100,
       "cache_hit_pct": 0
      }
     },
     {
      "by": "attr.customer", "value": "north", "calls": 5, "cost_usd": 0.022, "unpriced_calls": 0,
      "partly_priced_calls": 0, "tokens_per_call": 1800, "cache_hit_pct": 0, "change_usd": 0.016,
      "prior": {
       "calls": 2, "cost_usd": 0.006, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 1100,
       "cache_hit_pct": 0
      }
     }
    ]
   }
  },
  {
   "name": "a whole that has just moved", "ask": {"start": "2026-04-07", "end": "2026-04-09"}, "only": ["spend"],
   "thresholds": {"mover_p": 1000, "z": 1.55, "top_movers": 2},
   "answer": {
    "spend": [
     {
      "by": "release", "value": 6, "calls": 4, "cost_usd": 0.026, "unpriced_calls": 0, "partly_priced_calls": 0,
      "tokens_per_call": 2850, "cache_hit_pct": 0, "change_usd": 0.026,
      "prior": {
       "calls": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": null,
       "cache_hit_pct": null
      }
     },
     {
      "by": "attr.customer", "value": "north", "calls": 3, "cost_usd": 0.016, "unpriced_calls": 0,
      "partly_priced_calls": 0, "tokens_per_call": 2267, "cache_hit_pct": 0, "change_usd": 0.013,
      "prior": {
       "calls": 1, "cost_usd": 0.003, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 1100,
       "cache_hit_pct": 0
      }
     }
    ]
   }
  },
  {
   "name": "a whole that has not quite moved", "ask": {"start": "2026-04-07", "end": "2026-04-09"}, "only": ["spend"],
   "thresholds": {"mover_p": 1000, "z": 1.7, "top_movers": 2},
   "answer": {
    "spend": [
     {
      "by": "channel", "value": "app", "calls": 6, "cost_usd": 0.032, "unpriced_calls": 0, "partly_priced_calls": 0,
      "tokens_per_call": 2267, "cache_hit_pct": 0, "change_usd": 0.026,
      "prior": {
       "calls": 2, "cost_usd": 0.006, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": 1100,
       "cache_hit_pct": 0
      }
     }
    ]
   }
  },
  {
   "name": "a rest that grew nearly as much", "ask": {"start": "2026-04-06", "end": "2026-04-12"}, "only": ["spend"],
   "thresholds": {"mover_p": 1000, "z": 0, "mover_growth": 4, "top_movers": 3},
   "answer": {
    "spend": [
     {
      "by": "release", "value": 6, "calls": 8, "cost_usd": 0.0333, "unpriced_calls": 0, "partly_priced_calls": 0,
      "tokens_per_call": 1975, "cache_hit_pct": 0, "change_usd": 0.0333,
      "prior": {
       "calls": 0, "cost_usd": 0, "unpriced_calls": 0, "partly_priced_calls": 0, "tokens_per_call": null,
       "cache_hit_pct": null
      }
     }
    ]
   }
  },
  {
   "name": "a pass rate that has just moved", "ask": {}, "only": ["quality"],
   "thresholds": {"mover_p": 1000, "z": 1.96, "top_movers": 4},
   "answer": {
    "quality": [
     {
      "by": "release", "value": 2, "measurable_checks": 21, "pass_rate": 24,
      "prior": {"measurable_checks": 0, "pass_rate": null}, "contribution_points": -30.3
     },
     {
      "by": "attr.plan", "value": "trial", "measurable_checks": 1, "pass_rate": 0,
      "prior": {"measurable_checks": 1, "pass_rate": 100}, "contribution_points": -3.4
     },
     {
      "by": "test", "value": "pace", "measurable_checks": 1, "pass_rate": 0,
      "prior": {"measurable_checks": 0, "pass_rate": null}, "contribution_points": -2.1
     },
     {
      "by": "attr.customer", "value": "zenith", "measurable_checks": 6, "pass_rate": 50,
      "prior": {"measurable_checks": 2, "pass_rate": 100}, "contribution_points": -7.3
     }
    ]
   }
  },
  {
   "name": "a pass rate that has not quite moved", "ask": {}, "only": ["quality"],
   "thresholds": {"mover_p": 1000, "z": 2.0, "top_movers": 4},
   "answer": {
    "quality": [
     {
      "by": "attr.plan", "value": "trial", "measurable_checks": 1, "pass_rate": 0,
      "prior": {"measurable_checks": 1, "pass_rate": 100}, "contribution_points": -3.4
     },
     {
      "by": "attr.customer", "value": "zenith", "measurable_checks": 6, "pass_rate": 50,
      "prior": {"measurable_checks": 2, "pass_rate": 100}, "contribution_points": -7.3
     },
     {
      "by": "channel", "value": "voice", "measurable_checks": 22, "pass_rate": 50,
      "prior": {"measurable_checks": 8, "pass_rate": 88}, "contribution_points": -20.9
     },
     {
      "by": "procedure", "value": "tone", "measurable_checks": 4, "pass_rate": 50,
      "prior": {"measurable_checks": 1, "pass_rate": 100}, "contribution_points": -4.4
     }
    ]
   }
  },
  {
   "name": "a day with none before it", "ask": {"start": "2026-02-10", "end": "2026-02-10"},
   "only": ["quality", "spend"], "answer": {"quality": [], "spend": []}
  },
  {
   "name": "only labels with two values", "ask": {}, "thresholds": {"mover_values": 2},
   "only": ["quality_searched", "spend_searched"],
   "answer": {
    "quality_searched": ["agent", "attr.customer", "channel", "procedure", "release", "test"],
    "spend_searched": [
     "agent", "attr.customer", "attr.feature", "channel", "model", "provider", "purpose", "release", "test"
    ]
   }
  }
 ]
}
{% endcall %}
