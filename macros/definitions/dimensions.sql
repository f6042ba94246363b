{# What a session, and all that belongs to it, can be filtered and broken down by, beside its attributes. #}
{% macro dimension_names() %}
    {{ return(['agent', 'release', 'channel', 'test', 'version_id']) }}
{% endmacro %}


{% macro dimensions(relation=none) -%}
    {% for name in tallymark.dimension_names() %}{{ relation ~ '.' if relation }}{{ name }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}


{# The columns with which every measure of sessions, checks or findings begins. #}
{% macro session_dimensions() -%}
    workspace, session_id, day, started_at, {{ tallymark.dimensions() }}, case_id, attributes
{%- endmacro %}
