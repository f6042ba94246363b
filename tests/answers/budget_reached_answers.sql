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
      "text": "Spend in March 2026 has passed 80% of the budget: ≥ $7.17 of $8.00. At this pace the month ends at ≥ $11.39. Calls with no price, which that leaves out: 13. Calls that are only partly priced: 2. The most went on the purpose check (≥ $4.09).",
      "link": "/spend?workspace=worked&window=this_month&end=2026-03-20T12%3A00%3A00Z&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  },
  {"name": "before it", "ask": {"now": "2026-03-12T23:00:00Z"}, "answer": {"rows": []}}
 ]
}
{% endcall %}
