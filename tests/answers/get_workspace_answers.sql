{% call worked_answers(ref('get_workspace')) %}
{
 "questions": [
  {
   "name": "all of it", "ask": {}, "thresholds": {"few_values": 3},
   "answer": {
    "workspace": "worked", "sessions": 91, "last_session_at": "2026-04-19T22:00:00Z",
    "agents": ["ada", "bo", "cy", "di", "ed"], "tests": ["pace", "size", "speed", "wording"],
    "releases": [1, 2, 3, 4, 5, 6], "timezone": "Atlantic/Reykjavik", "monthly_budget_usd": 8,
    "last_call_at": "2026-04-20T11:00:00Z", "channels": ["app", "chat", "mail", "voice", "web"],
    "purposes": ["check", "cluster", "draft", "edit", "file", "label", "review", "route", "sort", "summary", "theme"],
    "models": ["acme/Heron-20260101", "heron", "kite", "owl", "wren"], "providers": ["nest"],
    "attributes": [
     {"name": "customer", "values": ["acme", "east", "north"], "has_more": true},
     {"name": "desk", "values": ["night"], "has_more": false},
     {"name": "feature", "values": ["digest", "reply", "search"], "has_more": false},
     {"name": "plan", "values": ["free", "pro", "staff"], "has_more": true}
    ],
    "inputs": [],
    "procedures": [
     {"procedure_id": "audit", "procedure_name": "audit", "last_session_at": "2026-04-19T22:00:00Z"},
     {"procedure_id": "booking", "procedure_name": "Book a visit", "last_session_at": "2026-03-18T10:00:00Z"},
     {"procedure_id": "claim", "procedure_name": "claim", "last_session_at": "2026-04-11T09:00:00Z"},
     {"procedure_id": "parcel", "procedure_name": "parcel", "last_session_at": "2026-04-11T09:00:00Z"},
     {"procedure_id": "refund", "procedure_name": "Refund an order", "last_session_at": "2026-03-18T10:00:00Z"},
     {"procedure_id": "tone", "procedure_name": "tone", "last_session_at": "2026-03-12T13:00:00Z"}
    ]
   }
  },
  {
   "name": "only the newest records", "ask": {}, "thresholds": {"newest_records": 3},
   "only": ["channels", "purposes", "models", "providers", "attributes"],
   "answer": {
    "channels": ["app"], "purposes": ["check", "file"], "models": ["heron", "wren"], "providers": [],
    "attributes": [
     {"name": "customer", "values": ["north", "south"], "has_more": false},
     {"name": "desk", "values": ["night"], "has_more": false},
     {"name": "feature", "values": ["reply", "search"], "has_more": false}
    ]
   }
  },
  {
   "name": "an unknown workspace", "ask": {"workspace": "\t"}, "status": 404,
   "answer": {"detail": "no workspace \"\\t\""}
  }
 ]
}
{% endcall %}
