{% call worked_answers(ref('budget_reached')) %}
{
 "is_needed": false, "always_ask": {"window": "this_month"},
 "questions": [
  {
   "name": "past the first mark", "ask": {},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "2026-03/80%/8",
      "text": "Spend in March 2026 has reached 80% of the budget: ≥ $7.87 of $8.00. At this pace the month ends at ≥ $12.51. Calls with no price, which that leaves out: 15. Calls that are only partly priced: 3. The most went on the purpose check (≥ $4.09).",
      "link": "/spend?workspace=worked&window=this_month&end=2026-03-20T12%3A00%3A00Z&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  },
  {"name": "before it", "ask": {"now": "2026-03-12T23:00:00Z"}, "answer": {"rows": []}},
  {
   "name": "past two marks, with a loose bar for movers", "ask": {},
   "thresholds": {"budget_alert_pcts": [50, 70, 100], "mover_p": 1000, "z": 0},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "2026-03/70%/8",
      "text": "Spend in March 2026 has reached 70% of the budget: ≥ $7.87 of $8.00. At this pace the month ends at ≥ $12.51. Calls with no price, which that leaves out: 15. Calls that are only partly priced: 3. Where it rose since last month: release 2 ($3.81 more); no agent ($3.56 more).",
      "link": "/spend?workspace=worked&window=this_month&end=2026-03-20T12%3A00%3A00Z&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  },
  {
   "name": "purposes that tie", "ask": {"now": "2026-04-12T23:00:00Z"}, "thresholds": {"budget_alert_pcts": [0.1]},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "2026-04/0.1%/8",
      "text": "Spend in April 2026 has reached 0.1% of the budget: $0.0565 of $8.00. At this pace the month ends at $0.141742. The most went on the purpose draft ($0.025).",
      "link": "/spend?workspace=worked&window=this_month&end=2026-04-12T23%3A00%3A00Z&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  }
 ]
}
{% endcall %}
