{% call worked_answers(ref('never_rule_violated')) %}
{
 "is_needed": false, "always_ask": {"window": "24h"},
 "questions": [
  {
   "name": "a day with violations", "ask": {"now": "2026-03-12T13:00:00Z"},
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
  },
  {
   "name": "a week of ties", "ask": {"now": "2026-04-09T23:00:00Z"},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "[\"claim\", \"leak\", \"2026-04-09\"]",
      "text": "The never rule \"leak\" of claim was violated 2 times on 2026-04-09. Where: release 6, agent di (1 of them).",
      "link": "/rule?workspace=worked&in=claim&id=leak&start=2026-04-09&end=2026-04-09&tz=Atlantic%2FReykjavik"
     },
     {
      "workspace": "worked", "key": "[\"claim\", \"lie\", \"2026-04-09\"]",
      "text": "The never rule \"lie\" of claim was violated 2 times on 2026-04-09. Where: release 6, agent di (1 of them).",
      "link": "/rule?workspace=worked&in=claim&id=lie&start=2026-04-09&end=2026-04-09&tz=Atlantic%2FReykjavik"
     },
     {
      "workspace": "worked", "key": "[\"parcel\", \"leak\", \"2026-04-09\"]",
      "text": "The never rule \"leak\" of parcel was violated 2 times on 2026-04-09. Where: release 6, agent di (1 of them).",
      "link": "/rule?workspace=worked&in=parcel&id=leak&start=2026-04-09&end=2026-04-09&tz=Atlantic%2FReykjavik"
     },
     {
      "workspace": "worked", "key": "[\"parcel\", \"lie\", \"2026-04-09\"]",
      "text": "The never rule \"lie\" of parcel was violated 2 times on 2026-04-09. Where: release 6, agent di (1 of them).",
      "link": "/rule?workspace=worked&in=parcel&id=lie&start=2026-04-09&end=2026-04-09&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  }
 ]
}
{% endcall %}
