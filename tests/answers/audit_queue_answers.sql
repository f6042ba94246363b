{% call worked_answers(ref('audit_queue')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15", "limit": 4, "offset": 0},
 "questions": [
  {
   "name": "the first page", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": null, "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5}, "next_offset": 4,
    "items": [
     {
      "session_id": "a03", "procedure_id": "tone", "procedure_name": "tone", "started_at": "2026-03-09T08:10:00Z",
      "agent": "ada", "release": 1, "channel": "chat", "case_id": "c03", "attributes": {"plan": "free"}
     },
     {
      "session_id": "z1", "procedure_id": "booking", "procedure_name": "Book a visit",
      "started_at": "2026-03-15T23:59:59.999999Z", "agent": "bo", "release": 2, "channel": "voice", "case_id": null,
      "attributes": {"plan": "trial", "customer": "zenith"}
     },
     {
      "session_id": "x9", "procedure_id": "booking", "procedure_name": "Book a visit",
      "started_at": "2026-03-15T18:00:00Z", "agent": null, "release": null, "channel": null, "case_id": null,
      "attributes": {}
     },
     {
      "session_id": "a13", "procedure_id": "booking", "procedure_name": "Book a visit",
      "started_at": "2026-03-10T13:00:00Z", "agent": "ada", "release": 1, "channel": "chat", "case_id": null,
      "attributes": {"plan": "free"}
     }
    ]
   }
  },
  {
   "name": "the last of a procedure", "ask": {"procedure": "booking", "offset": 4}, "only": ["next_offset", "items"],
   "answer": {
    "next_offset": 8,
    "items": [
     {
      "session_id": "b11", "procedure_id": "booking", "procedure_name": "Book a visit",
      "started_at": "2026-03-15T10:00:00Z", "agent": "ada", "release": 2, "channel": "chat", "case_id": "c11",
      "attributes": {"plan": "free", "customer": "acme"}
     },
     {
      "session_id": "x8", "procedure_id": "booking", "procedure_name": "Book a visit",
      "started_at": "2026-03-15T17:00:00Z", "agent": "ada", "release": 2, "channel": "voice", "case_id": null,
      "attributes": {"plan": "pro", "customer": "acme"}
     },
     {
      "session_id": "a05", "procedure_id": "booking", "procedure_name": "Book a visit",
      "started_at": "2026-03-09T14:40:00Z", "agent": "ada", "release": 1, "channel": "voice", "case_id": "c05",
      "attributes": {"plan": "pro", "customer": "zenith"}
     },
     {
      "session_id": "b05", "procedure_id": "booking", "procedure_name": "Book a visit",
      "started_at": "2026-03-12T10:00:00Z", "agent": "ada", "release": 2, "channel": "voice", "case_id": "c05",
      "attributes": {"plan": "pro", "customer": "acme"}
     }
    ]
   }
  }
 ]
}
{% endcall %}
