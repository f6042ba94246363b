{% macro signature_columns(history) -%}
    {{ history }}.note,
    {{ history }}.reviewer,
    {{ tallymark.json_instant(history ~ '.received_at') }} as received_at
{%- endmacro %}


{% macro next_offset(total) -%}
    case when {{ tallymark.param('offset') }} + {{ tallymark.param('limit') }} < {{ total }} then {{ tallymark.param('offset') }} + {{ tallymark.param('limit') }} end
{%- endmacro %}
