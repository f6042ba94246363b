{% call worked_answers(ref('pass_rate_fell')) %}
{
 "is_needed": false, "always_ask": {"window": "this_week"},
 "questions": [
  {"name": "a fall that may be chance", "ask": {"now": "2026-03-15T23:00:00Z"}, "answer": {"rows": []}},
  {
   "name": "a steeper fall, with next to no bar", "ask": {"start": "2026-03-11", "end": "2026-03-14"},
   "thresholds": {"alert_error_budget": 5, "mover_p": 3.0},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "2026-03-11",
      "text": "The pass rate is worse this week than last: Refund an order from 89% of 18 checks to 0% of 8; all procedures from 76% of 25 checks to 9% of 11. Where: procedure refund (89% to 0%).",
      "link": "/?workspace=worked&start=2026-03-11&end=2026-03-17&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  }
 ]
}
{% endcall %}
