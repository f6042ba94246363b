{% call worked_answers(ref('budget')) %}
{
 "always_ask": {"window": "this_month"},
 "questions": [
  {
   "name": "near the budget", "ask": {},
   "answer": {
    "month_start": "2026-03-01", "as_of": "2026-03-20T12:00:00Z", "budget_usd": 8, "spent_usd": 7.867633,
    "used_pct": 98, "remaining_usd": 0.132368, "projected_usd": 12.507518, "projected_pct": 156, "unpriced_calls": 15,
    "partly_priced_calls": 3, "status": "near"
   }
  },
  {
   "name": "after one day", "ask": {"end": "2026-03-02T06:00:00Z"},
   "answer": {
    "month_start": "2026-03-01", "as_of": "2026-03-02T06:00:00.000001Z", "budget_usd": 8, "spent_usd": 0.0045,
    "used_pct": 0, "remaining_usd": 7.9955, "projected_usd": 0.1116, "projected_pct": 1, "unpriced_calls": 0,
    "partly_priced_calls": 0, "status": "within"
   }
  },
  {
   "name": "at risk", "ask": {"end": "2026-03-15T12:00:00Z"},
   "answer": {
    "month_start": "2026-03-01", "as_of": "2026-03-15T12:00:00.000001Z", "budget_usd": 8, "spent_usd": 4.358715,
    "used_pct": 54, "remaining_usd": 3.641285, "projected_usd": 9.318632, "projected_pct": 116, "unpriced_calls": 4,
    "partly_priced_calls": 1, "status": "at_risk"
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
