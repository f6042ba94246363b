{% call worked_answers(ref('cost_insights')) %}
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
    "top_cost_centers": [
     {
      "task_type": "check", "total_cost": 2.548294, "unpriced_calls": 2, "partly_priced_calls": 0, "call_count": 10,
      "avg_tokens_in": 1922, "avg_tokens_out": 178
     },
     {
      "task_type": "theme", "total_cost": 1.25, "unpriced_calls": 0, "partly_priced_calls": 0, "call_count": 1,
      "avg_tokens_in": 700, "avg_tokens_out": 70
     },
     {
      "task_type": "label", "total_cost": 0.90118, "unpriced_calls": 0, "partly_priced_calls": 0, "call_count": 5,
      "avg_tokens_in": 460, "avg_tokens_out": 30
     },
     {
      "task_type": "review", "total_cost": 0.1315, "unpriced_calls": 0, "partly_priced_calls": 0, "call_count": 3,
      "avg_tokens_in": 8000, "avg_tokens_out": 800
     },
     {
      "task_type": "route", "total_cost": 0.001004, "unpriced_calls": 1, "partly_priced_calls": 1, "call_count": 8,
      "avg_tokens_in": 531, "avg_tokens_out": 16
     },
     {
      "task_type": "cluster", "total_cost": null, "unpriced_calls": 1, "partly_priced_calls": 0, "call_count": 1,
      "avg_tokens_in": 100, "avg_tokens_out": 10
     },
     {
      "task_type": "summary", "total_cost": null, "unpriced_calls": 1, "partly_priced_calls": 0, "call_count": 1,
      "avg_tokens_in": 600, "avg_tokens_out": 60
     }
    ],
    "system_prompt_groups": [
     {
      "hash": "h1", "call_count": 6, "avg_tokens_in": 2384, "estimated_weekly_cost": 0.046794, "unpriced_calls": 0,
      "partly_priced_calls": 0, "sample_invocation_id": "k07", "place": 1
     },
     {
      "hash": "h2", "call_count": 6, "avg_tokens_in": 585, "estimated_weekly_cost": 0.000849, "unpriced_calls": 1,
      "partly_priced_calls": 0, "sample_invocation_id": "k08", "place": 2
     }
    ],
    "quality_cost_mismatches": [
     {
      "task_type": "theme", "avg_cost": 1.25, "unpriced_calls": 0, "partly_priced_calls": 0, "avg_quality_score": 0.4,
      "call_count": 1, "place": 1
     },
     {
      "task_type": "label", "avg_cost": 0.9, "unpriced_calls": 0, "partly_priced_calls": 0, "avg_quality_score": 0.3,
      "call_count": 1, "place": 2
     }
    ],
    "token_bloat_outliers": [
     {
      "invocation_id": "k17", "task_type": "check", "tokens_in": 5001, "median_for_type": 1100, "ratio": 4.55,
      "cost_usd": 0.017204, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 1
     },
     {
      "invocation_id": "k16", "task_type": "check", "tokens_in": 5000, "median_for_type": 1100, "ratio": 4.55,
      "cost_usd": 0.014, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 2
     },
     {
      "invocation_id": "k34", "task_type": "label", "tokens_in": 700, "median_for_type": 300, "ratio": 2.33,
      "cost_usd": 0.000395, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 3
     },
     {
      "invocation_id": "k35", "task_type": "label", "tokens_in": 700, "median_for_type": 300, "ratio": 2.33,
      "cost_usd": 0.000395, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 4
     },
     {
      "invocation_id": "k19", "task_type": "route", "tokens_in": 441, "median_for_type": 220, "ratio": 2,
      "cost_usd": 0.000243, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 5
     },
     {
      "invocation_id": "k25", "task_type": "route", "tokens_in": 2000, "median_for_type": 220, "ratio": 9.09,
      "cost_usd": null, "unpriced_calls": 1, "partly_priced_calls": 0, "place": 6
     }
    ]
   }
  },
  {
   "name": "lists cut at a tie", "ask": {"purpose": "label"}, "thresholds": {"top_costs": 1, "min_prompt_calls": 2},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "purpose": "label", "model": null, "provider": null, "attributes": {}
    },
    "top_cost_centers": [
     {
      "task_type": "label", "total_cost": 0.90118, "unpriced_calls": 0, "partly_priced_calls": 0, "call_count": 5,
      "avg_tokens_in": 460, "avg_tokens_out": 30
     }
    ],
    "system_prompt_groups": [
     {
      "hash": "h4", "call_count": 2, "avg_tokens_in": 500, "estimated_weekly_cost": 0.00059, "unpriced_calls": 0,
      "partly_priced_calls": 0, "sample_invocation_id": "k33", "place": 1
     }
    ],
    "quality_cost_mismatches": [
     {
      "task_type": "label", "avg_cost": 0.9, "unpriced_calls": 0, "partly_priced_calls": 0, "avg_quality_score": 0.3,
      "call_count": 1, "place": 1
     }
    ],
    "token_bloat_outliers": [
     {
      "invocation_id": "k34", "task_type": "label", "tokens_in": 700, "median_for_type": 300, "ratio": 2.33,
      "cost_usd": 0.000395, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 1
     }
    ]
   }
  },
  {
   "name": "with sums of many requests", "ask": {"start": "2026-03-10", "end": "2026-03-17"},
   "thresholds": {"min_prompt_calls": 2},
   "answer": {
    "filters": {
     "start": "2026-03-10T00:00:00Z", "end": "2026-03-17T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-09T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "purpose": null, "model": null, "provider": null, "attributes": {}
    },
    "top_cost_centers": [
     {
      "task_type": "check", "total_cost": 4.059894, "unpriced_calls": 2, "partly_priced_calls": 0, "call_count": 410,
      "avg_tokens_in": 1511, "avg_tokens_out": 126
     },
     {
      "task_type": "theme", "total_cost": 1.25, "unpriced_calls": 0, "partly_priced_calls": 0, "call_count": 1,
      "avg_tokens_in": 700, "avg_tokens_out": 70
     },
     {
      "task_type": "label", "total_cost": 0.90118, "unpriced_calls": 0, "partly_priced_calls": 0, "call_count": 5,
      "avg_tokens_in": 460, "avg_tokens_out": 30
     },
     {
      "task_type": "review", "total_cost": 0.127, "unpriced_calls": 0, "partly_priced_calls": 0, "call_count": 3,
      "avg_tokens_in": 5667, "avg_tokens_out": 533
     },
     {
      "task_type": "route", "total_cost": 0.001941, "unpriced_calls": 8, "partly_priced_calls": 3, "call_count": 14,
      "avg_tokens_in": 7314, "avg_tokens_out": 93
     },
     {
      "task_type": "cluster", "total_cost": null, "unpriced_calls": 1, "partly_priced_calls": 0, "call_count": 1,
      "avg_tokens_in": 100, "avg_tokens_out": 10
     },
     {
      "task_type": "summary", "total_cost": null, "unpriced_calls": 1, "partly_priced_calls": 0, "call_count": 1,
      "avg_tokens_in": 600, "avg_tokens_out": 60
     }
    ],
    "system_prompt_groups": [
     {
      "hash": "h1", "call_count": 403, "avg_tokens_in": 1516, "estimated_weekly_cost": 1.359657, "unpriced_calls": 0,
      "partly_priced_calls": 0, "sample_invocation_id": "k15", "place": 1
     },
     {
      "hash": "h3", "call_count": 2, "avg_tokens_in": 4000, "estimated_weekly_cost": 0.034563, "unpriced_calls": 0,
      "partly_priced_calls": 0, "sample_invocation_id": "k23", "place": 2
     },
     {
      "hash": "h4", "call_count": 2, "avg_tokens_in": 500, "estimated_weekly_cost": 0.000516, "unpriced_calls": 0,
      "partly_priced_calls": 0, "sample_invocation_id": "k33", "place": 3
     },
     {
      "hash": "h5", "call_count": 2, "avg_tokens_in": 500, "estimated_weekly_cost": 0.000516, "unpriced_calls": 0,
      "partly_priced_calls": 0, "sample_invocation_id": "k35", "place": 4
     },
     {
      "hash": "h2", "call_count": 3, "avg_tokens_in": 960, "estimated_weekly_cost": 0.000425, "unpriced_calls": 1,
      "partly_priced_calls": 0, "sample_invocation_id": "k18", "place": 5
     }
    ],
    "quality_cost_mismatches": [
     {
      "task_type": "theme", "avg_cost": 1.25, "unpriced_calls": 0, "partly_priced_calls": 0, "avg_quality_score": 0.4,
      "call_count": 1, "place": 1
     },
     {
      "task_type": "label", "avg_cost": 0.9, "unpriced_calls": 0, "partly_priced_calls": 0, "avg_quality_score": 0.3,
      "call_count": 1, "place": 2
     }
    ],
    "token_bloat_outliers": [
     {
      "invocation_id": "k17", "task_type": "check", "tokens_in": 5001, "median_for_type": 1000, "ratio": 5,
      "cost_usd": 0.017204, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 1
     },
     {
      "invocation_id": "k16", "task_type": "check", "tokens_in": 5000, "median_for_type": 1000, "ratio": 5,
      "cost_usd": 0.014, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 2
     },
     {
      "invocation_id": "m3", "task_type": "route", "tokens_in": 1000, "median_for_type": 441, "ratio": 2.27,
      "cost_usd": 0.00065, "unpriced_calls": 0, "partly_priced_calls": 1, "place": 3
     },
     {
      "invocation_id": "m5", "task_type": "route", "tokens_in": 1000, "median_for_type": 441, "ratio": 2.27,
      "cost_usd": 0.00065, "unpriced_calls": 0, "partly_priced_calls": 1, "place": 4
     },
     {
      "invocation_id": "k34", "task_type": "label", "tokens_in": 700, "median_for_type": 300, "ratio": 2.33,
      "cost_usd": 0.000395, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 5
     },
     {
      "invocation_id": "k35", "task_type": "label", "tokens_in": 700, "median_for_type": 300, "ratio": 2.33,
      "cost_usd": 0.000395, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 6
     },
     {
      "invocation_id": "k25", "task_type": "route", "tokens_in": 2000, "median_for_type": 441, "ratio": 4.54,
      "cost_usd": null, "unpriced_calls": 1, "partly_priced_calls": 0, "place": 7
     }
    ]
   }
  },
  {
   "name": "purposes that tie", "ask": {"start": "2026-03-18", "end": "2026-03-18"}, "thresholds": {"top_costs": 1},
   "only": ["top_cost_centers", "quality_cost_mismatches"],
   "answer": {
    "top_cost_centers": [
     {
      "task_type": "label", "total_cost": 0.35, "unpriced_calls": 0, "partly_priced_calls": 0, "call_count": 1,
      "avg_tokens_in": 1000, "avg_tokens_out": 100
     }
    ],
    "quality_cost_mismatches": [
     {
      "task_type": "label", "avg_cost": 0.35, "unpriced_calls": 0, "partly_priced_calls": 0, "avg_quality_score": 0.1,
      "call_count": 1, "place": 1
     },
     {
      "task_type": "theme", "avg_cost": 0.35, "unpriced_calls": 0, "partly_priced_calls": 0, "avg_quality_score": 0.2,
      "call_count": 1, "place": 2
     }
    ]
   }
  },
  {
   "name": "short lists", "ask": {}, "thresholds": {"top_costs": 1, "min_prompt_calls": 2},
   "only": ["system_prompt_groups", "token_bloat_outliers"],
   "answer": {
    "system_prompt_groups": [
     {
      "hash": "h1", "call_count": 6, "avg_tokens_in": 2384, "estimated_weekly_cost": 0.046794, "unpriced_calls": 0,
      "partly_priced_calls": 0, "sample_invocation_id": "k07", "place": 1
     }
    ],
    "token_bloat_outliers": [
     {
      "invocation_id": "k17", "task_type": "check", "tokens_in": 5001, "median_for_type": 1100, "ratio": 4.55,
      "cost_usd": 0.017204, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 1
     }
    ]
   }
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12"},
   "only": ["top_cost_centers", "quality_cost_mismatches", "system_prompt_groups", "token_bloat_outliers"],
   "thresholds": {"top_costs": 1, "min_prompt_calls": 2},
   "answer": {
    "top_cost_centers": [
     {
      "task_type": "draft", "total_cost": 0.022, "unpriced_calls": 0, "partly_priced_calls": 0, "call_count": 5,
      "avg_tokens_in": 1700, "avg_tokens_out": 100
     }
    ],
    "system_prompt_groups": [
     {
      "hash": "h6", "call_count": 8, "avg_tokens_in": 1438, "estimated_weekly_cost": 0.02395, "unpriced_calls": 0,
      "partly_priced_calls": 0, "sample_invocation_id": "cg1a", "place": 1
     }
    ],
    "quality_cost_mismatches": [
     {
      "task_type": "draft", "avg_cost": 0.0044, "unpriced_calls": 0, "partly_priced_calls": 0,
      "avg_quality_score": 0.25, "call_count": 5, "place": 1
     },
     {
      "task_type": "edit", "avg_cost": 0.0044, "unpriced_calls": 0, "partly_priced_calls": 0, "avg_quality_score": 0.25,
      "call_count": 5, "place": 2
     }
    ],
    "token_bloat_outliers": [
     {
      "invocation_id": "ch1a", "task_type": "draft", "tokens_in": 4500, "median_for_type": 1000, "ratio": 4.5,
      "cost_usd": 0.01, "unpriced_calls": 0, "partly_priced_calls": 0, "place": 1
     }
    ]
   }
  }
 ]
}
{% endcall %}
