{# What a session, and all that belongs to it, can be filtered and broken down by, beside its attributes. #}
{% macro dimension_names() %}
    {{ return(['agent', 'release', 'channel', 'test', 'version_id']) }}
{% endmacro %}


{% macro dimensions(relation=none) -%}
    {% for name in tallymark.dimension_names() %}{{ relation ~ '.' if relation }}{{ name }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}
