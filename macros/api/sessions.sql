{% macro session_columns(session) -%}
    {{ session }}.session_id,
    {{ json_instant(session ~ '.started_at') }} as started_at,
    {{ json_instant(session ~ '.ended_at') }} as ended_at,
    {{ session }}.status,
    {{ json_dimensions(session) }},
    {{ session }}.config_hash,
    {{ session }}.case_id,
    coalesce({{ session }}.attributes, '{}') as attributes
{%- endmacro %}


{# A row's dimensions under their names in a request. #}
{% macro json_dimensions(row) -%}
    {%- for name in dimension_names() -%}
        {%- set column = row ~ '.' ~ name -%}
        {{ json_release(column) if name == 'release' else column }} as {{ breakdown_columns()[name] }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
