{# The definitions that need a loop are functions in the build's own schema. #}
{% macro create_functions() %}
    create schema if not exists {{ adapter.quote(target.schema) }};
    {{ create_first_rule() }}
    {{ create_chi_squared_tail() }}
    {{ create_exact_tail() }}
{% endmacro %}


{% macro function_name(name) -%}
    {{ adapter.quote(target.schema) }}.{{ name }}
{%- endmacro %}
