{% call worked_answers(ref('list_alerts')) %}
{
 "always_ask": {"limit": 50, "offset": 0},
 "questions": [
  {
   "name": "all", "ask": {},
   "answer": {
    "total": 4, "next_offset": null, "webhooks": 1,
    "items": [
     {
      "key": "key 4", "alert": "never_rule_violated", "text": "Alert 4.", "link": "/",
      "raised_at": "2026-03-15T09:00:00Z", "delivery": "pending", "failure": "webhook w1: 500"
     },
     {
      "key": "key 3", "alert": "budget_reached", "text": "Alert 3.", "link": "/", "raised_at": "2026-03-12T09:00:00Z",
      "delivery": null, "failure": null
     },
     {
      "key": "key 2", "alert": "pass_rate_fell", "text": "Alert 2.", "link": "/", "raised_at": "2026-03-12T09:00:00Z",
      "delivery": "failed", "failure": "webhook w1: 500"
     },
     {
      "key": "key 1", "alert": "budget_reached", "text": "Alert 1.", "link": "/", "raised_at": "2026-03-10T09:00:00Z",
      "delivery": "delivered", "failure": null
     }
    ]
   }
  },
  {
   "name": "a page", "ask": {"limit": 1, "offset": 1},
   "answer": {
    "total": 4, "next_offset": 2, "webhooks": 1,
    "items": [
     {
      "key": "key 3", "alert": "budget_reached", "text": "Alert 3.", "link": "/", "raised_at": "2026-03-12T09:00:00Z",
      "delivery": null, "failure": null
     }
    ]
   }
  }
 ]
}
{% endcall %}
