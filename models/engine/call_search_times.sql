{% set counts = {
    'unpriced': 'unpriced_calls', 'partly_priced': 'partly_priced_calls', 'scored': 'scored_calls',
    'suspect': 'suspect_calls', 'failed': 'errors',
} %}
{% set may_be_listed -%}
    {{ matches(['is_shadow']) }}
    {%- for name, column in counts.items() %} and ({{ param(name) }} is not true or {{ column }} > 0){% endfor %}
{%- endset %}

{{ newest_first('call_measures', where=may_be_listed, columns=counts.values() | list) }}
