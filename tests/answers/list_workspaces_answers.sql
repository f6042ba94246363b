{% call worked_answers(ref('list_workspaces')) %}
{"questions": [{"name": "whichever there are", "ask": {}, "answer": {"workspaces": "*"}}]}
{% endcall %}
