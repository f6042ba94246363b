{% call worked_answers(ref('budget')) %}
{
 "always_ask": {"window": "this_month"},
 "questions": [
  {
   "name": "near the budget", "ask": {},
   "answer": {
    "month_start": "2026-03-01", "as_of": "2026-03-20T12:00:00Z", "budget_usd": 8, "spent_usd": 7.167633,
    "used_pct": 90, "remaining_usd": 0.832368, "projected_usd": 11.394698, "projected_pct": 142, "unpriced_calls": 13,
    "partly_priced_calls": 2, "status": "near"
   }
  },
  {
   "name": "early in the month", "ask": {"end": "2026-03-11T00:00:00Z"},
   "answer": {
    "month_start": "2026-03-01", "as_of": "2026-03-11T00:00:00.000001Z", "budget_usd": 8, "spent_usd": 0.111105,
    "used_pct": 1, "remaining_usd": 7.888896, "projected_usd": 0.344424, "projected_pct": 4, "unpriced_calls": 1,
    "partly_priced_calls": 0, "status": "within"
   }
  },
  {
   "name": "at risk", "ask": {"end": "2026-03-12T12:00:00Z"},
   "answer": {
    "month_start": "2026-03-01", "as_of": "2026-03-12T12:00:00.000001Z", "budget_usd": 8, "spent_usd": 2.669498,
    "used_pct": 33, "remaining_usd": 5.330503, "projected_usd": 7.196037, "projected_pct": 90, "unpriced_calls": 1,
    "partly_priced_calls": 0, "status": "within"
   }
  },
  {
   "name": "the end of a month", "ask": {"end": "2026-02-28"},
   "answer": {
    "month_start": "2026-02-01", "as_of": "2026-03-01T00:00:00Z", "budget_usd": 8, "spent_usd": 0.0045, "used_pct": 0,
    "remaining_usd": 7.9955, "projected_usd": 0.0045, "projected_pct": 0, "unpriced_calls": 0, "partly_priced_calls": 0,
    "status": "within"
   }
  }
 ]
}
{% endcall %}
