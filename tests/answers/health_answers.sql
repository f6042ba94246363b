{% call worked_answers(ref('health')) %}
{"questions": [{"name": "always", "ask": {}, "answer": {"deployments": 1}}]}
{% endcall %}
