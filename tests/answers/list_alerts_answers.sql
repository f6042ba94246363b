{% call worked_answers(ref('list_alerts')) %}
{
 "always_ask": {"limit": 50, "offset": 0},
 "questions": [
  {
   "name": "all", "ask": {},
   "answer": {
    "total": 7, "next_offset": null, "webhooks": 2,
    "items": [
     {
      "key": "[\"refund\", \"promise\", \"2026-03-17\"]", "alert": "never_rule_violated", "text": "Alert 7.",
      "link": "/", "raised_at": "2026-03-17T09:00:00Z", "delivery": null, "failure": null
     },
     {
      "key": "[\"booking\", \"overbook\", \"2026-03-18\"]", "alert": "never_rule_violated", "text": "Alert 6.",
      "link": "/", "raised_at": "2026-03-17T09:00:00Z", "delivery": null, "failure": null
     },
     {
      "key": "key 4", "alert": "never_rule_violated", "text": "Alert 4.", "link": "/",
      "raised_at": "2026-03-15T09:00:00Z", "delivery": "pending", "failure": "webhook w1: 500; webhook w2: 404"
     },
     {
      "key": "key 5", "alert": "budget_reached", "text": "Alert 5.", "link": "/", "raised_at": "2026-03-12T09:00:00Z",
      "delivery": "pending", "failure": "webhook w1: 500; webhook w2: 404"
     },
     {
      "key": "key 3", "alert": "budget_reached", "text": "Alert 3.", "link": "/", "raised_at": "2026-03-12T09:00:00Z",
      "delivery": null, "failure": null
     },
     {
      "key": "key 2", "alert": "pass_rate_fell", "text": "Alert 2.", "link": "/", "raised_at": "2026-03-12T09:00:00Z",
      "delivery": "failed", "failure": "webhook w1: 500; webhook w2: 503"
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
    "total": 7, "next_offset": 2, "webhooks": 2,
    "items": [
     {
      "key": "[\"booking\", \"overbook\", \"2026-03-18\"]", "alert": "never_rule_violated", "text": "Alert 6.",
      "link": "/", "raised_at": "2026-03-17T09:00:00Z", "delivery": null, "failure": null
     }
    ]
   }
  }
 ]
}
{% endcall %}
