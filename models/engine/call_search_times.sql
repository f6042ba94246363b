{% set may_be_listed -%}
    {{ matches(['is_shadow']) }}
    {%- for name, search in call_searches().items() %} and ({{ param(name) }} is not true or {{ search.count }} > 0){% endfor %}
{%- endset %}

{{ newest_first('call_measures', where=may_be_listed, columns=call_searches().values() | map(attribute='count') | list) }}
