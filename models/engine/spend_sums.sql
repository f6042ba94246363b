{% call with_added_metrics('called_at') %}
{{ summed_parts('call_measures', ref('spend_by_key'), ref('spend_keys'), spend_metric_measures()) }}
{% endcall %}
