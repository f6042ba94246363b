{# A request's parameter. It compiles to a literal from the `params` var, so that every query runs and can be
   unit tested as it is, between two comments. The service puts a placeholder in their place. #}
{% macro param(name) -%}
    {%- set types = {
        'start': 'timestamptz', 'end': 'timestamptz', 'cursor_at': 'timestamptz',
        'today': 'date', 'refresh_days': 'date[]',
        'release': 'text[]', 'v': 'text[]', 'status': 'text[]', 'outcome': 'text[]',
        'rule': 'text[]', 'rule_status': 'text[]',
        'split': 'numeric[]', 'limit': 'int', 'suppressed': 'boolean', 'models': 'jsonb',
    } -%}
    {%- set value = var('params', {}).get(name) -%}
    {%- set literal = 'null' if value is none else "'" ~ (value | string | replace("'", "''")) ~ "'" -%}
    cast(/*:{{ name }}*/{{ literal }}/*:*/ as {{ types.get(name, 'text') }})
{%- endmacro %}


{# A relation, cut down to the request's workspace. Naming it at every table is what lets Citus pick one worker. #}
{% macro own(model) -%}
    (select * from {{ ref(model) }} where workspace = {{ param('workspace') }})
{%- endmacro %}


{# True if each column equals the parameter of its name, or that parameter was not given.
   Put as a null test, because the planner then expects most rows to pass, and not almost none. #}
{% macro matches(names) -%}
    nullif(true
    {%- for name in names if name != 'procedure' %}
        and ({{ param(name) }} is null or {{ name }} = {{ 'any' if name == 'release' }}({{ param(name) }}))
    {%- endfor %}, false) is not null
    {%- if 'procedure' in names %} and nullif(coalesce(procedure_id = {{ param('procedure') }}, true), false) is not null{% endif %}
{%- endmacro %}


{# True of a row of either release that is being compared. #}
{% macro is_on_a_side() -%}
    release = any(array(select sides.release from {{ ref('sides') }} as sides))
{%- endmacro %}


{% macro session_filters() %}
    {{ return(['agent', 'release', 'channel', 'test']) }}
{% endmacro %}


{% macro check_filters() %}
    {{ return(session_filters() + ['procedure']) }}
{% endmacro %}
