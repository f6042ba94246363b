{% macro signature_columns(history) -%}
    {{ history }}.note,
    {{ history }}.reviewer,
    {{ tallymark.json_instant(history ~ '.received_at') }} as received_at
{%- endmacro %}


{% macro next_offset(total, limit=none) -%}
    {%- set next = 'coalesce(' ~ tallymark.param('offset') ~ ', 0) + ' ~ (limit or tallymark.param('limit')) -%}
    case when {{ next }} < {{ total }} then {{ next }} end
{%- endmacro %}
