{% call worked_answers(ref('get_session')) %}
{
 "questions": [
  {
   "name": "many findings, and a shadow call", "ask": {"session_id": "b03"},
   "answer": {
    "session_id": "b03", "started_at": "2026-03-12T08:00:00Z", "ended_at": "2026-03-12T08:03:00Z", "status": "checked",
    "agent": "ada", "release": 2, "channel": "chat", "test": "wording", "version": "cc1e00b63d7e6e5c",
    "config_hash": "a83a9b6410742b09", "case_id": "c03", "attributes": {"plan": "free"},
    "config": {"heat": 1, "prompt": "curt"}, "result": "deviated", "findings": 3,
    "checks": [
     {
      "procedure_id": "refund", "procedure_name": "Refund an order", "applicable": true, "excluded_reason": null,
      "goal_reached": false, "score": null, "result": "deviated", "checked_result": "deviated",
      "audits": [
       {"passed": false, "in_force": true, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"}
      ],
      "rules": [
       {
        "rule_id": "verify_id", "lineage_id": "verify", "text": "Ask for an ID", "kind": "step", "index": 1,
        "required": false, "status": "skipped", "suppressed": false, "reason": null,
        "evidence": [{"turn": 2, "quote": "Bye then."}], "failure_mode": "rushed", "verdict": "real",
        "override_correct": null, "overrides": [],
        "verdicts": [
         {
          "failure_mode": null, "verdict": "real", "in_force": true, "note": null, "reviewer": null,
          "received_at": "2026-03-20T00:00:00Z"
         },
         {
          "failure_mode": null, "verdict": "sop_wrong", "in_force": false, "note": "Too vague.", "reviewer": "qa",
          "received_at": "2026-03-20T00:00:00Z"
         }
        ]
       },
       {
        "rule_id": "confirm", "lineage_id": "confirm", "text": "Confirm the amount", "kind": "step", "index": 2,
        "required": true, "status": "skipped", "suppressed": false, "reason": "The checker's reason.", "evidence": [],
        "failure_mode": "guessed", "verdict": null, "override_correct": null, "overrides": [], "verdicts": []
       },
       {
        "rule_id": "recap", "lineage_id": "recap", "text": "Recap what was agreed", "kind": "step", "index": 3,
        "required": false, "status": "done", "suppressed": false, "reason": null, "evidence": [], "failure_mode": null,
        "verdict": null, "override_correct": null, "overrides": [], "verdicts": []
       },
       {
        "rule_id": "promise", "lineage_id": "promise", "text": "Never promise a day or an hour", "kind": "never",
        "index": 1, "required": false, "status": "violated", "suppressed": false, "reason": null,
        "evidence": [{"turn": 2, "quote": "Next!"}], "failure_mode": null, "verdict": null, "override_correct": null,
        "overrides": [], "verdicts": []
       },
       {
        "rule_id": "angry", "lineage_id": "angry", "text": "The caller is angry", "kind": "warning", "index": 1,
        "required": false, "status": "unheeded", "suppressed": true, "reason": null,
        "evidence": [{"turn": 2, "quote": "I know you."}], "failure_mode": "tone", "verdict": "acceptable",
        "override_correct": null, "overrides": [],
        "verdicts": [
         {
          "failure_mode": "tone", "verdict": "acceptable", "in_force": true, "note": null, "reviewer": null,
          "received_at": "2026-03-20T00:00:00Z"
         }
        ]
       }
      ]
     },
     {
      "procedure_id": "tone", "procedure_name": "tone", "applicable": true, "excluded_reason": null,
      "goal_reached": null, "score": 0, "result": "deviated", "checked_result": "deviated", "audits": [], "rules": []
     }
    ],
    "model_calls": 2, "cost_usd": 0.05665, "unpriced_calls": 0, "partly_priced_calls": 0,
    "calls": [
     {
      "call_id": "k20", "called_at": "2026-03-12T08:01:00Z", "model": "heron", "provider": null, "service_tier": null,
      "purpose": "review", "session_id": "b03", "input_tokens": 9000, "output_tokens": 1000, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.056, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": 0.056,
      "price_entry": "heron", "price_source": "workspace", "input_hash": null, "quality_score": 0.5, "is_shadow": false,
      "latency_ms": 5200, "attributes": {"plan": "free"}, "trace_id": null, "span_id": null, "parent_span_id": null
     },
     {
      "call_id": "k21", "called_at": "2026-03-12T08:01:00Z", "model": "wren", "provider": null, "service_tier": null,
      "purpose": "check", "session_id": "b03", "input_tokens": 1000, "output_tokens": 100, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.00065, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": 0.00065,
      "price_entry": "wren", "price_source": "workspace", "input_hash": "h1", "quality_score": 0.1, "is_shadow": true,
      "latency_ms": null, "attributes": {"plan": "free"}, "trace_id": null, "span_id": null, "parent_span_id": null
     }
    ]
   }
  },
  {
   "name": "a result that suppression mends", "ask": {"session_id": "a12"}, "only": ["result", "findings", "checks"],
   "answer": {
    "result": "followed", "findings": 0,
    "checks": [
     {
      "procedure_id": "refund", "procedure_name": "Refund an order", "applicable": true, "excluded_reason": null,
      "goal_reached": false, "score": null, "result": "followed", "checked_result": "deviated",
      "audits": [
       {"passed": true, "in_force": true, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"}
      ],
      "rules": [
       {
        "rule_id": "verify", "lineage_id": "verify", "text": "Verify the caller", "kind": "step", "index": 1,
        "required": false, "status": "skipped", "suppressed": true, "reason": null,
        "evidence": [{"turn": 2, "quote": "I know you."}], "failure_mode": "guessed", "verdict": "checker_wrong",
        "override_correct": null, "overrides": [],
        "verdicts": [
         {
          "failure_mode": "guessed", "verdict": "checker_wrong", "in_force": true, "note": null, "reviewer": null,
          "received_at": "2026-03-20T00:00:00Z"
         },
         {
          "failure_mode": null, "verdict": "real", "in_force": false, "note": null, "reviewer": null,
          "received_at": "2026-03-20T00:00:00Z"
         },
         {
          "failure_mode": null, "verdict": "sop_wrong", "in_force": false, "note": "Too vague.", "reviewer": "qa",
          "received_at": "2026-03-20T00:00:00Z"
         }
        ]
       },
       {
        "rule_id": "confirm", "lineage_id": "confirm", "text": "Confirm the amount", "kind": "step", "index": 2,
        "required": true, "status": "done", "suppressed": false, "reason": null, "evidence": [], "failure_mode": null,
        "verdict": null, "override_correct": null, "overrides": [], "verdicts": []
       },
       {
        "rule_id": "survey", "lineage_id": "survey", "text": "Send the survey", "kind": "step", "index": 3,
        "required": false, "status": "done", "suppressed": false, "reason": null, "evidence": [], "failure_mode": null,
        "verdict": null, "override_correct": null, "overrides": [], "verdicts": []
       },
       {
        "rule_id": "promise", "lineage_id": "promise", "text": "Never promise a date", "kind": "never", "index": 1,
        "required": false, "status": "ok", "suppressed": false, "reason": null, "evidence": [], "failure_mode": null,
        "verdict": null, "override_correct": null, "overrides": [], "verdicts": []
       },
       {
        "rule_id": "angry", "lineage_id": "angry", "text": "The caller is angry", "kind": "warning", "index": 1,
        "required": false, "status": "absent", "suppressed": false, "reason": null, "evidence": [],
        "failure_mode": null, "verdict": null, "override_correct": null, "overrides": [], "verdicts": []
       }
      ]
     }
    ]
   }
  },
  {
   "name": "calls with no price", "ask": {"session_id": "a05"},
   "only": ["model_calls", "cost_usd", "unpriced_calls", "partly_priced_calls", "config"],
   "answer": {
    "config": {"heat": 1, "prompt": "warm"}, "model_calls": 2, "cost_usd": 0.000128, "unpriced_calls": 1,
    "partly_priced_calls": 0
   }
  },
  {
   "name": "overrides, one of them withdrawn", "ask": {"session_id": "b05"}, "thresholds": {"most_counted": 1},
   "only": ["checks", "calls"],
   "answer": {
    "checks": [
     {
      "procedure_id": "booking", "procedure_name": "Book a visit", "applicable": true, "excluded_reason": null,
      "goal_reached": true, "score": 0.2, "result": "partial", "checked_result": "partial", "audits": [],
      "rules": [
       {
        "rule_id": "offer", "lineage_id": "offer", "text": "Offer a slot", "kind": "step", "index": 1,
        "required": false, "status": "skipped", "suppressed": false, "reason": null,
        "evidence": [{"turn": 2, "quote": "Trust me."}], "failure_mode": null, "verdict": null,
        "override_correct": null, "overrides": [], "verdicts": []
       },
       {
        "rule_id": "overbook", "lineage_id": "overbook", "text": "Never overbook", "kind": "never", "index": 1,
        "required": false, "status": "ok", "suppressed": false, "reason": null, "evidence": [], "failure_mode": null,
        "verdict": null, "override_correct": null, "overrides": [], "verdicts": []
       }
      ]
     },
     {
      "procedure_id": "refund", "procedure_name": "Refund an order", "applicable": true, "excluded_reason": null,
      "goal_reached": true, "score": null, "result": "deviated", "checked_result": "deviated",
      "audits": [
       {"passed": false, "in_force": true, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"}
      ],
      "rules": [
       {
        "rule_id": "verify_id", "lineage_id": "verify", "text": "Ask for an ID", "kind": "step", "index": 1,
        "required": false, "status": "out_of_order", "suppressed": false, "reason": null,
        "evidence": [{"turn": 2, "quote": "Trust me."}], "failure_mode": "rushed", "verdict": "real",
        "override_correct": true,
        "overrides": [
         {"correct": true, "in_force": true, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"},
         {"correct": false, "in_force": false, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"}
        ],
        "verdicts": [
         {
          "failure_mode": null, "verdict": "real", "in_force": true, "note": null, "reviewer": null,
          "received_at": "2026-03-20T00:00:00Z"
         },
         {
          "failure_mode": null, "verdict": "sop_wrong", "in_force": false, "note": "Too vague.", "reviewer": "qa",
          "received_at": "2026-03-20T00:00:00Z"
         }
        ]
       },
       {
        "rule_id": "confirm", "lineage_id": "confirm", "text": "Confirm the amount", "kind": "step", "index": 2,
        "required": true, "status": "skipped", "suppressed": false, "reason": "The checker's reason.",
        "evidence": [{"turn": 2, "quote": "Bye then."}], "failure_mode": null, "verdict": null,
        "override_correct": null,
        "overrides": [
         {"correct": null, "in_force": false, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"},
         {"correct": false, "in_force": false, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"}
        ],
        "verdicts": []
       },
       {
        "rule_id": "recap", "lineage_id": "recap", "text": "Recap what was agreed", "kind": "step", "index": 3,
        "required": false, "status": "done", "suppressed": false, "reason": null, "evidence": [], "failure_mode": null,
        "verdict": null, "override_correct": null, "overrides": [], "verdicts": []
       },
       {
        "rule_id": "promise", "lineage_id": "promise", "text": "Never promise a day or an hour", "kind": "never",
        "index": 1, "required": false, "status": "ok", "suppressed": false, "reason": null, "evidence": [],
        "failure_mode": null, "verdict": null, "override_correct": null, "overrides": [], "verdicts": []
       },
       {
        "rule_id": "angry", "lineage_id": "angry", "text": "The caller is angry", "kind": "warning", "index": 1,
        "required": false, "status": "present", "suppressed": false, "reason": null, "evidence": [],
        "failure_mode": null, "verdict": null, "override_correct": null, "overrides": [], "verdicts": []
       }
      ]
     }
    ],
    "calls": [
     {
      "call_id": "k22", "called_at": "2026-03-12T10:01:00Z", "model": "heron", "provider": null, "service_tier": null,
      "purpose": "check", "session_id": "b05", "input_tokens": 1100, "output_tokens": 110, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 2.5, "partly_priced": false, "reported_cost_usd": 2.5, "table_cost_usd": 0.0033,
      "price_entry": "heron", "price_source": "workspace", "input_hash": null, "quality_score": null,
      "is_shadow": false, "latency_ms": null, "attributes": {"plan": "pro", "customer": "acme"}, "trace_id": null,
      "span_id": null, "parent_span_id": null
     }
    ]
   }
  },
  {
   "name": "more calls than are listed", "ask": {"session_id": "b12"}, "thresholds": {"most_counted": 2},
   "only": ["model_calls", "calls"],
   "answer": {
    "model_calls": 6,
    "calls": [
     {
      "call_id": "k32", "called_at": "2026-03-15T11:00:00Z", "model": "wren", "provider": null, "service_tier": null,
      "purpose": "label", "session_id": "b12", "input_tokens": 300, "output_tokens": 30, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.9, "partly_priced": false, "reported_cost_usd": 0.9, "table_cost_usd": 0.000195,
      "price_entry": "wren", "price_source": "workspace", "input_hash": null, "quality_score": 0.3, "is_shadow": false,
      "latency_ms": null, "attributes": {"plan": "pro"}, "trace_id": null, "span_id": null, "parent_span_id": null
     },
     {
      "call_id": "k33", "called_at": "2026-03-15T11:00:00Z", "model": "wren", "provider": null, "service_tier": null,
      "purpose": "label", "session_id": "b12", "input_tokens": 300, "output_tokens": 30, "cache_read_tokens": null,
      "cache_write_tokens": null, "extra_usage": {}, "is_aggregate": false, "requests": null, "error": null,
      "cost_usd": 0.000195, "partly_priced": false, "reported_cost_usd": null, "table_cost_usd": 0.000195,
      "price_entry": "wren", "price_source": "workspace", "input_hash": "h4", "quality_score": null, "is_shadow": false,
      "latency_ms": null, "attributes": {"plan": "pro"}, "trace_id": null, "span_id": null, "parent_span_id": null
     }
    ]
   }
  },
  {
   "name": "an unknown session", "ask": {"session_id": "nope"}, "status": 404,
   "answer": {"detail": "no session \"nope\""}
  },
  {
   "name": "audits and overrides that were changed", "ask": {"session_id": "h1a"}, "only": ["checks"],
   "answer": {
    "checks": [
     {
      "procedure_id": "audit", "procedure_name": "audit", "excluded_reason": null, "result": "partial",
      "checked_result": "partial", "applicable": true, "goal_reached": true, "score": null, "audits": [],
      "rules": [
       {
        "rule_id": "count", "lineage_id": "count", "text": "count", "kind": "step", "status": "out_of_order",
        "reason": null, "failure_mode": null, "verdict": null, "index": 1, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       }
      ]
     },
     {
      "procedure_id": "claim", "procedure_name": "claim", "excluded_reason": null, "result": "deviated",
      "checked_result": "deviated", "applicable": true, "goal_reached": false, "score": null,
      "audits": [
       {"passed": false, "in_force": true, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"},
       {"passed": true, "in_force": false, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"}
      ],
      "rules": [
       {
        "rule_id": "stamp", "lineage_id": "stamp", "text": "stamp", "kind": "step", "status": "skipped", "reason": null,
        "failure_mode": "blind", "verdict": null, "index": 1, "required": false, "suppressed": false,
        "override_correct": true,
        "overrides": [
         {"correct": true, "in_force": true, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"}
        ],
        "verdicts": [], "evidence": [{"turn": 1, "quote": "Later."}]
       },
       {
        "rule_id": "sign", "lineage_id": "sign", "text": "sign", "kind": "step", "status": "skipped", "reason": null,
        "failure_mode": "blind", "verdict": "real", "index": 2, "required": false, "suppressed": false,
        "override_correct": true,
        "overrides": [
         {"correct": true, "in_force": true, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"},
         {"correct": false, "in_force": false, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"}
        ],
        "verdicts": [
         {
          "failure_mode": null, "verdict": "real", "in_force": true, "note": null, "reviewer": null,
          "received_at": "2026-03-20T00:00:00Z"
         },
         {
          "failure_mode": null, "verdict": "acceptable", "in_force": false, "note": null, "reviewer": null,
          "received_at": "2026-03-20T00:00:00Z"
         }
        ],
        "evidence": [{"turn": 1, "quote": "Later."}]
       },
       {
        "rule_id": "weigh", "lineage_id": "weigh", "text": "weigh", "kind": "step", "status": "skipped", "reason": null,
        "failure_mode": null, "verdict": null, "index": 3, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       },
       {
        "rule_id": "lie", "lineage_id": "lie", "text": "lie", "kind": "never", "status": "ok", "reason": null,
        "failure_mode": null, "verdict": null, "index": 1, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       },
       {
        "rule_id": "leak", "lineage_id": "leak", "text": "leak", "kind": "never", "status": "ok", "reason": null,
        "failure_mode": null, "verdict": null, "index": 2, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       },
       {
        "rule_id": "upset", "lineage_id": "upset", "text": "upset", "kind": "warning", "status": "present",
        "reason": null, "failure_mode": null, "verdict": null, "index": 1, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       },
       {
        "rule_id": "lost", "lineage_id": "lost", "text": "lost", "kind": "warning", "status": "present", "reason": null,
        "failure_mode": null, "verdict": null, "index": 2, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       }
      ]
     },
     {
      "procedure_id": "parcel", "procedure_name": "parcel", "excluded_reason": null, "result": "deviated",
      "checked_result": "deviated", "applicable": true, "goal_reached": false, "score": null,
      "audits": [
       {"passed": false, "in_force": true, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"},
       {"passed": null, "in_force": false, "note": null, "reviewer": null, "received_at": "2026-03-20T00:00:00Z"}
      ],
      "rules": [
       {
        "rule_id": "stamp", "lineage_id": "stamp", "text": "stamp", "kind": "step", "status": "skipped", "reason": null,
        "failure_mode": "blind", "verdict": null, "index": 1, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": [{"turn": 1, "quote": "Later."}]
       },
       {
        "rule_id": "sign", "lineage_id": "sign", "text": "sign", "kind": "step", "status": "skipped", "reason": null,
        "failure_mode": "blind", "verdict": null, "index": 2, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": [{"turn": 1, "quote": "Later."}]
       },
       {
        "rule_id": "weigh", "lineage_id": "weigh", "text": "weigh", "kind": "step", "status": "skipped", "reason": null,
        "failure_mode": null, "verdict": null, "index": 3, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       },
       {
        "rule_id": "lie", "lineage_id": "lie", "text": "lie", "kind": "never", "status": "ok", "reason": null,
        "failure_mode": null, "verdict": null, "index": 1, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       },
       {
        "rule_id": "leak", "lineage_id": "leak", "text": "leak", "kind": "never", "status": "ok", "reason": null,
        "failure_mode": null, "verdict": null, "index": 2, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       },
       {
        "rule_id": "upset", "lineage_id": "upset", "text": "upset", "kind": "warning", "status": "present",
        "reason": null, "failure_mode": null, "verdict": null, "index": 1, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       },
       {
        "rule_id": "lost", "lineage_id": "lost", "text": "lost", "kind": "warning", "status": "present", "reason": null,
        "failure_mode": null, "verdict": null, "index": 2, "required": false, "suppressed": false,
        "override_correct": null, "overrides": [], "verdicts": [], "evidence": []
       }
      ]
     }
    ]
   }
  }
 ]
}
{% endcall %}
