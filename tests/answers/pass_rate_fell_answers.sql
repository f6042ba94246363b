{% call worked_answers(ref('pass_rate_fell')) %}
{
 "is_needed": false, "always_ask": {"window": "this_week"},
 "questions": [
  {
   "name": "this week so far, with no bar", "ask": {"now": "2026-03-15T23:00:00Z"},
   "thresholds": {"alert_error_budget": 50},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "2026-03-09",
      "text": "The pass rate is worse this week than last: Refund an order from 83% of 12 checks to 52% of 25; all procedures from 80% of 15 checks to 53% of 38.",
      "link": "/?workspace=worked&start=2026-03-09&end=2026-03-15&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  },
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
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12"},
   "thresholds": {"alert_error_budget": 50, "min_n": 2},
   "answer": {
    "rows": [
     {
      "workspace": "worked", "key": "2026-04-06",
      "text": "The pass rate is worse this week than last: all procedures from 75% of 24 checks to 50% of 48; audit from 75% of 8 checks to 50% of 16; claim from 75% of 8 checks to 50% of 16; and 1 more. Where: channel app (100% to 23%).",
      "link": "/?workspace=worked&start=2026-04-06&end=2026-04-12&tz=Atlantic%2FReykjavik"
     }
    ]
   }
  }
 ]
}
{% endcall %}
