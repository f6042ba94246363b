{% macro signature_columns(history) -%}
    {{ tallymark.fields_of_macro(tallymark.signature_columns, history ~ '.') }}
{%- endmacro %}


{% macro next_offset(total, limit=none) -%}
    {%- set next = 'coalesce(' ~ tallymark.param('offset') ~ ', 0) + ' ~ (limit or tallymark.param('limit')) -%}
    case when {{ next }} < {{ total }} then {{ next }} end
{%- endmacro %}


{# True of a row of the rule that the request names, under any of its ids. #}
{% macro is_asked_rule(row) -%}
    {{ row }}.procedure_id = {{ tallymark.param('procedure') }}
    and {{ row }}.rule_id = any((select rule_ids from {{ ref('tallymark', 'asked_rule') }})::text[])
{%- endmacro %}


{% macro asked_rule_wordings() -%}
    array(select wording_key from {{ tallymark.in_workspace('stg_wordings') }} as sent where {{ tallymark.is_asked_rule('sent') }})
{%- endmacro %}
