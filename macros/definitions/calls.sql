{# The columns with which every measure of calls begins. #}
{% macro call_dimensions() -%}
    workspace, call_id, session_id, day, called_at, {{ tallymark.dimensions() }}, attributes, purpose, model, provider
{%- endmacro %}


{# A call has its session's attributes, and its own win. #}
{% macro call_attributes(of_session, of_call) -%}
    coalesce({{ of_session }} || {{ of_call }}, {{ of_call }}, {{ of_session }})
{%- endmacro %}
