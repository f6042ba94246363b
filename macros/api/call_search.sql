{# True of a row of `call_measures`, or a sum of them, of the kinds that the request's search asks for or rules out. #}
{% macro is_asked_kind_of_call() -%}
    {{ tallymark.matches(['is_shadow']) }}
    {%- for kind in ['unpriced', 'partly_priced', 'scored', 'suspect', 'failed'] %}
    and coalesce(is_{{ kind }} = {{ tallymark.param(kind) }}, true)
    {%- endfor %}
{%- endmacro %}


{# True of such a row that the request's window and filters let through too. #}
{% macro is_searched_call() -%}
    {{ tallymark.in_window('called_at') }} and {{ tallymark.in_scope() }}
    and {{ tallymark.matches(['purpose', 'model', 'provider', 'input_hash']) }} and {{ tallymark.is_asked_kind_of_call() }}
{%- endmacro %}
