{% call worked_answers(ref('never_rule_violated')) %}
{
 "is_needed": false, "always_ask": {"window": "24h"},
 "questions": [
  {
   "name": "a day with violations", "ask": {"now": "2026-03-12T23:00:00Z"},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "[\"refund\", \"promise\", \"2026-03-12\"]",
      "text": "The never rule \"Never promise a day or an hour\" of Refund an order was violated 2 times on 2026-03-12. Where: release 2, agent ada.",
      "link": "/rule?workspace=worked&in=refund&id=promise&start=2026-03-12&end=2026-03-12&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  },
  {
   "name": "two releases, and a rule told in another zone", "ask": {"now": "2026-03-17T23:00:00Z"},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "[\"refund\", \"promise\", \"2026-03-17\"]",
      "text": "The never rule \"Never promise a day or an hour\" of Refund an order was violated 2 times on 2026-03-17. Where: release 2, agent bo (1 of them).",
      "link": "/rule?workspace=worked&in=refund&id=promise&start=2026-03-17&end=2026-03-17&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  },
  {
   "name": "two agents with the most", "ask": {"now": "2026-03-18T23:00:00Z"},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "[\"refund\", \"promise\", \"2026-03-18\"]",
      "text": "The never rule \"Never promise a day or an hour\" of Refund an order was violated 5 times on 2026-03-18. Where: release 3, agent bo (2 of them).",
      "link": "/rule?workspace=worked&in=refund&id=promise&start=2026-03-18&end=2026-03-18&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  }
 ]
}
{% endcall %}
