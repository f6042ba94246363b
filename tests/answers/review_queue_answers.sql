{% call worked_answers(ref('review_queue')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15", "limit": 4, "offset": 0},
 "questions": [
  {
   "name": "the first page", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": null, "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5}, "total": 19, "next_offset": 4,
    "patterns": [
     {
      "procedure_id": "refund", "procedure_name": "Refund an order", "lineage_id": "verify", "rule_id": "verify_id",
      "name": "Caller not verified", "kind": "step", "verdict": "real", "findings": 10, "unreviewed": 7
     },
     {
      "procedure_id": "booking", "procedure_name": "Book a visit", "lineage_id": "offer", "rule_id": "offer",
      "name": "Offer a slot", "kind": "step", "verdict": null, "findings": 3, "unreviewed": 3
     },
     {
      "procedure_id": "refund", "procedure_name": "Refund an order", "lineage_id": "confirm", "rule_id": "confirm",
      "name": "Confirm the amount", "kind": "step", "verdict": null, "findings": 3, "unreviewed": 3
     },
     {
      "procedure_id": "refund", "procedure_name": "Refund an order", "lineage_id": "recap", "rule_id": "recap",
      "name": "Recap what was agreed", "kind": "step", "verdict": null, "findings": 2, "unreviewed": 2
     },
     {
      "procedure_id": "refund", "procedure_name": "Refund an order", "lineage_id": "promise", "rule_id": "promise",
      "name": "Never promise a day or an hour", "kind": "never", "verdict": null, "findings": 2, "unreviewed": 1
     },
     {
      "procedure_id": "refund", "procedure_name": "Refund an order", "lineage_id": "angry", "rule_id": "angry",
      "name": "The caller is angry", "kind": "warning", "verdict": null, "findings": 2, "unreviewed": 2
     },
     {
      "procedure_id": "booking", "procedure_name": "Book a visit", "lineage_id": "overbook", "rule_id": "overbook",
      "name": "Never overbook", "kind": "never", "verdict": null, "findings": 1, "unreviewed": 1
     }
    ],
    "items": [
     {
      "session_id": "b12", "started_at": "2026-03-15T11:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "verify", "rule_id": "verify_id",
      "name": "Caller not verified", "text": "Ask for an ID", "kind": "step", "status": "out_of_order",
      "failure_mode": "rushed", "reason": null, "evidence": [{"turn": 2, "quote": "It is done."}], "verdict": "real"
     },
     {
      "session_id": "b10", "started_at": "2026-03-15T09:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "verify", "rule_id": "verify_id",
      "name": "Caller not verified", "text": "Ask for an ID", "kind": "step", "status": "skipped",
      "failure_mode": "tone", "reason": "The checker's reason.", "evidence": [{"turn": 2, "quote": "Next!"}],
      "verdict": "real"
     },
     {
      "session_id": "b09", "started_at": "2026-03-12T22:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "verify", "rule_id": "verify_id",
      "name": "Caller not verified", "text": "Ask for an ID", "kind": "step", "status": "skipped", "failure_mode": null,
      "reason": "The checker's reason.", "evidence": [], "verdict": "real"
     },
     {
      "session_id": "b08", "started_at": "2026-03-12T13:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "verify", "rule_id": "verify_id",
      "name": "Caller not verified", "text": "Ask for an ID", "kind": "step", "status": "skipped",
      "failure_mode": "rushed", "reason": null, "evidence": [{"turn": 2, "quote": "It is done."}], "verdict": "real"
     }
    ]
   }
  },
  {
   "name": "across patterns", "ask": {"limit": 9, "offset": 6}, "only": ["next_offset", "items"],
   "answer": {
    "next_offset": 15,
    "items": [
     {
      "session_id": "b01", "started_at": "2026-03-10T20:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "verify", "rule_id": "verify_id",
      "name": "Caller not verified", "text": "Ask for an ID", "kind": "step", "status": "skipped",
      "failure_mode": "rushed", "reason": null, "evidence": [], "verdict": "real"
     },
     {
      "session_id": "z1", "started_at": "2026-03-15T23:59:59.999999Z", "procedure_id": "booking",
      "procedure_name": "Book a visit", "lineage_id": "offer", "rule_id": "offer", "name": "Offer a slot",
      "text": "Offer a slot", "kind": "step", "status": "skipped", "failure_mode": null, "reason": null,
      "evidence": [{"turn": 2, "quote": "I know you."}], "verdict": null
     },
     {
      "session_id": "y3", "started_at": "2026-03-15T17:30:00Z", "procedure_id": "booking",
      "procedure_name": "Book a visit", "lineage_id": "offer", "rule_id": "offer", "name": "Offer a slot",
      "text": "Offer a slot", "kind": "step", "status": "out_of_order", "failure_mode": null,
      "reason": "The checker's reason.", "evidence": [], "verdict": null
     },
     {
      "session_id": "b05", "started_at": "2026-03-12T10:00:00Z", "procedure_id": "booking",
      "procedure_name": "Book a visit", "lineage_id": "offer", "rule_id": "offer", "name": "Offer a slot",
      "text": "Offer a slot", "kind": "step", "status": "skipped", "failure_mode": null, "reason": null,
      "evidence": [{"turn": 2, "quote": "Trust me."}], "verdict": null
     },
     {
      "session_id": "b05", "started_at": "2026-03-12T10:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "confirm", "rule_id": "confirm", "name": "Confirm the amount",
      "text": "Confirm the amount", "kind": "step", "status": "skipped", "failure_mode": null,
      "reason": "The checker's reason.", "evidence": [{"turn": 2, "quote": "Bye then."}], "verdict": null
     },
     {
      "session_id": "b03", "started_at": "2026-03-12T08:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "confirm", "rule_id": "confirm", "name": "Confirm the amount",
      "text": "Confirm the amount", "kind": "step", "status": "skipped", "failure_mode": "guessed",
      "reason": "The checker's reason.", "evidence": [], "verdict": null
     },
     {
      "session_id": "a11", "started_at": "2026-03-10T11:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "confirm", "rule_id": "confirm", "name": "Confirm the amount",
      "text": "Confirm the amount", "kind": "step", "status": "out_of_order", "failure_mode": "rushed", "reason": null,
      "evidence": [{"turn": 2, "quote": "Trust me."}, {"turn": 5, "quote": "And so on."}], "verdict": null
     },
     {
      "session_id": "b10", "started_at": "2026-03-15T09:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "recap", "rule_id": "recap", "name": "Recap what was agreed",
      "text": "Recap what was agreed", "kind": "step", "status": "skipped", "failure_mode": "guessed", "reason": null,
      "evidence": [], "verdict": null
     },
     {
      "session_id": "b09", "started_at": "2026-03-12T22:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "recap", "rule_id": "recap", "name": "Recap what was agreed",
      "text": "Recap what was agreed", "kind": "step", "status": "out_of_order", "failure_mode": "rushed",
      "reason": null, "evidence": [{"turn": 2, "quote": "Bye then."}, {"turn": 5, "quote": "And so on."}],
      "verdict": null
     }
    ]
   }
  },
  {
   "name": "findings that began together", "ask": {"end": "2026-03-12T08:00:00Z", "limit": 1}, "only": ["items"],
   "answer": {
    "items": [
     {
      "session_id": "b04", "started_at": "2026-03-12T08:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "verify", "rule_id": "verify_id",
      "name": "Caller not verified", "text": "Ask for an ID", "kind": "step", "status": "skipped", "failure_mode": null,
      "reason": "The checker's reason.",
      "evidence": [{"turn": 2, "quote": "It is done."}, {"turn": 5, "quote": "And so on."}], "verdict": "real"
     }
    ]
   }
  },
  {
   "name": "a later page of one rule", "ask": {"rule": ["verify"], "limit": 2, "offset": 2},
   "only": ["total", "next_offset", "items"],
   "answer": {
    "total": 7, "next_offset": 4,
    "items": [
     {
      "session_id": "b09", "started_at": "2026-03-12T22:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "verify", "rule_id": "verify_id",
      "name": "Caller not verified", "text": "Ask for an ID", "kind": "step", "status": "skipped", "failure_mode": null,
      "reason": "The checker's reason.", "evidence": [], "verdict": "real"
     },
     {
      "session_id": "b08", "started_at": "2026-03-12T13:00:00Z", "procedure_id": "refund",
      "procedure_name": "Refund an order", "lineage_id": "verify", "rule_id": "verify_id",
      "name": "Caller not verified", "text": "Ask for an ID", "kind": "step", "status": "skipped",
      "failure_mode": "rushed", "reason": null, "evidence": [{"turn": 2, "quote": "It is done."}], "verdict": "real"
     }
    ]
   }
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12", "limit": 6, "offset": 2},
   "only": ["total", "items"],
   "answer": {
    "total": 49,
    "items": [
     {
      "session_id": "h2b", "started_at": "2026-04-09T10:00:00Z", "procedure_id": "audit", "procedure_name": "audit",
      "lineage_id": "count", "rule_id": "count", "name": "count", "text": "count", "kind": "step",
      "status": "out_of_order", "failure_mode": null, "reason": null, "evidence": [], "verdict": null
     },
     {
      "session_id": "h2a", "started_at": "2026-04-09T10:00:00Z", "procedure_id": "audit", "procedure_name": "audit",
      "lineage_id": "count", "rule_id": "count", "name": "count", "text": "count", "kind": "step",
      "status": "out_of_order", "failure_mode": null, "reason": null, "evidence": [], "verdict": null
     },
     {
      "session_id": "h1b", "started_at": "2026-04-09T09:00:00Z", "procedure_id": "audit", "procedure_name": "audit",
      "lineage_id": "count", "rule_id": "count", "name": "count", "text": "count", "kind": "step",
      "status": "out_of_order", "failure_mode": null, "reason": null, "evidence": [], "verdict": null
     },
     {
      "session_id": "h1a", "started_at": "2026-04-09T09:00:00Z", "procedure_id": "audit", "procedure_name": "audit",
      "lineage_id": "count", "rule_id": "count", "name": "count", "text": "count", "kind": "step",
      "status": "out_of_order", "failure_mode": null, "reason": null, "evidence": [], "verdict": null
     },
     {
      "session_id": "g3b", "started_at": "2026-04-07T09:00:00Z", "procedure_id": "audit", "procedure_name": "audit",
      "lineage_id": "count", "rule_id": "count", "name": "count", "text": "count", "kind": "step",
      "status": "out_of_order", "failure_mode": null, "reason": null, "evidence": [], "verdict": null
     },
     {
      "session_id": "g3a", "started_at": "2026-04-07T09:00:00Z", "procedure_id": "audit", "procedure_name": "audit",
      "lineage_id": "count", "rule_id": "count", "name": "count", "text": "count", "kind": "step",
      "status": "out_of_order", "failure_mode": null, "reason": null, "evidence": [], "verdict": null
     }
    ]
   }
  }
 ]
}
{% endcall %}
