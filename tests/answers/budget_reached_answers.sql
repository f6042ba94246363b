{% call worked_answers(ref('budget_reached')) %}
{
 "is_needed": false, "always_ask": {"window": "this_month"},
 "questions": [
  {
   "name": "past the first mark", "ask": {},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "2026-03/80%/7",
      "text": "Spend in March 2026 has passed 80% of the budget: $6.27 of $7.00. At this pace the month ends at $9.96. Calls with no price, which that leaves out: 12. The most went on the purpose check ($4.09).",
      "link": "/spend?workspace=worked&start=2026-03-01&end=2026-03-31"
     }
    ]
   }
  },
  {"name": "before it", "ask": {"now": "2026-03-12T23:00:00Z"}, "answer": {"rows": []}}
 ]
}
{% endcall %}
