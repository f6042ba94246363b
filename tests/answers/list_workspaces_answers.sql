{% call worked_answers(ref('list_workspaces')) %}
{"lists_workspaces": true, "questions": [{"name": "the worked one", "ask": {}, "answer": {"workspaces": ["worked"]}}]}
{% endcall %}
