{% macro session_columns(session) -%}
    {{ session }}.session_id,
    {{ tallymark.json_instant(session ~ '.started_at') }} as started_at,
    {{ tallymark.json_instant(session ~ '.ended_at') }} as ended_at,
    {{ session }}.status,
    {{ tallymark.json_dimensions(session) }},
    {{ session }}.config_hash,
    {{ session }}.case_id,
    coalesce({{ session }}.attributes, '{}') as attributes
{%- endmacro %}


{# A row's dimensions under their names in a request. #}
{% macro json_dimensions(row) -%}
    {%- for name in tallymark.dimension_names() -%}
        {%- set column = row ~ '.' ~ name -%}
        {{ tallymark.json_release(column) if name == 'release' else column }} as {{ tallymark.breakdown_columns()[name] }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
