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


{# The conditions of a search for sessions. #}
{% macro is_asked_version() -%}
    ({{ tallymark.param('version') }} is null or version_id = (select version_id from {{ ref('tallymark', 'asked_version') }}))
{%- endmacro %}


{% macro is_asked_wording() -%}
    ({{ tallymark.param('rule') }} is null or wording_key = any(array(select wording_key from {{ ref('tallymark', 'asked_wordings') }})))
{%- endmacro %}


{# Findings have rows of their own, so they are far quicker to search than all rule results. #}
{% macro is_among_findings() -%}
    (
        {{ tallymark.param('failure_mode') }} is not null or {{ tallymark.param('suppressed') }} is not null
        or ({{ tallymark.param('rule_status') }} is not null and (
            select bool_and({{ tallymark.is_finding('asked') }}) from unnest({{ tallymark.param('rule_status') }}) as asked
        ))
    )
{%- endmacro %}
