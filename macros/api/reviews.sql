{% macro signature_columns(history) -%}
    {{ history }}.note,
    {{ history }}.reviewer,
    {{ json_instant(history ~ '.received_at') }} as received_at
{%- endmacro %}


{% macro next_offset(total) -%}
    case when {{ param('offset') }} + {{ param('limit') }} < {{ total }} then {{ param('offset') }} + {{ param('limit') }} end
{%- endmacro %}
