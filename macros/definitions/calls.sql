{# The columns with which every measure of calls begins. #}
{% macro call_dimensions() -%}
    workspace, call_id, session_id, day, called_at, {{ dimensions() }}, attributes, purpose, model, provider
{%- endmacro %}
