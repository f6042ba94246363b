-- What is stored of every measure of the worked workspace adds up to what its view gives.
{% call worked_answers(ref('measures_unlike_their_views'), for_any_definitions=true) %}
{"questions": [
 {"name": "every total", "ask": {"window": "365d", "now": "2026-05-01"}, "answer": {"rows": []}},
 {"name": "every rollup", "ask": {"window": "365d", "now": "2026-05-01", "agent": "ada"}, "answer": {"rows": []}}
]}
{% endcall %}
