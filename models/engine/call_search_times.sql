-- A provider's summed row counts as its requests, which may be none.
{% set may_be_listed -%}
    {{ matches(['is_shadow']) }}
    {%- for name, search in call_searches().items() %} and ({{ param(name) }} is not true or {{ search.count }} > 0 or is_aggregate){% endfor %}
{%- endset %}

{{ newest_first('call_measures', where=may_be_listed, columns=call_searches().values() | map(attribute='count') | list) }}
