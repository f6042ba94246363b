{% call worked_answers(ref('get_workspace')) %}
{
 "questions": [
  {
   "name": "all of it", "ask": {}, "thresholds": {"few_values": 3},
   "answer": {
    "workspace": "worked", "sessions": 66, "last_session_at": "2026-03-18T10:00:00Z",
    "last_call_at": "2026-03-18T10:02:00Z", "agents": ["ada", "bo", "cy"], "tests": ["pace", "wording"],
    "releases": [1, 2, 3, 4], "timezone": "Atlantic/Reykjavik", "monthly_budget_usd": 8,
    "channels": ["chat", "mail", "voice"],
    "purposes": ["check", "cluster", "label", "review", "route", "summary", "theme"],
    "models": ["acme/Heron-20260101", "heron", "kite", "owl", "wren"], "providers": ["nest"],
    "attributes": [
     {"name": "customer", "values": ["acme", "zenith"], "has_more": false},
     {"name": "feature", "values": ["digest"], "has_more": false},
     {"name": "plan", "values": ["free", "pro", "staff"], "has_more": true}
    ],
    "inputs": [],
    "procedures": [
     {"procedure_id": "booking", "procedure_name": "Book a visit", "last_session_at": "2026-03-18T10:00:00Z"},
     {"procedure_id": "refund", "procedure_name": "Refund an order", "last_session_at": "2026-03-18T10:00:00Z"},
     {"procedure_id": "tone", "procedure_name": "tone", "last_session_at": "2026-03-12T13:00:00Z"}
    ]
   }
  },
  {
   "name": "only the newest records", "ask": {}, "thresholds": {"newest_records": 2},
   "only": ["channels", "purposes", "models", "providers", "attributes"],
   "answer": {
    "channels": ["mail"], "purposes": ["route"], "models": ["kite", "owl"], "providers": [],
    "attributes": [{"name": "plan", "values": ["free", "trial"], "has_more": false}]
   }
  },
  {
   "name": "an unknown workspace", "ask": {"workspace": "\t"}, "status": 404,
   "answer": {"detail": "no workspace \"\\t\""}
  }
 ]
}
{% endcall %}
