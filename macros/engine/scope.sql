{# A model, cut down to the request's workspace. Naming it at every table is also what lets Citus pick one worker. #}
{% macro in_workspace(model) -%}
    (select * from {{ ref(model) }} where workspace = {{ param('workspace') }})
{%- endmacro %}


{# A model of sessions, checks or calls, cut down to the request's workspace, window and filters. #}
{% macro in_request(model, time='started_at') -%}
    (select * from {{ in_workspace(model) }} as records where {{ in_window(time) }} and {{ in_scope() }})
{%- endmacro %}


{% macro in_window(time) -%}
    day between {{ utc_day(requested('first_at')) }} and {{ utc_day(requested('last_at')) }}
    and {{ time }} between {{ requested('first_at') }} and {{ requested('last_at') }}
{%- endmacro %}


{# True of a row that has the dimensions and attributes that the request asks for. #}
{% macro in_scope(ignoring=[]) -%}
    {{ matches(session_filters() | reject('in', ignoring) | list) }} and {{ has_asked_attributes() }}
{%- endmacro %}


{# True if each column equals the parameter of its name, or that parameter was not given. #}
{% macro matches(names) -%}
    true
    {%- for name in names %}
    and ({{ param(name) }} is null or {{ filtered_column(name) }}
        = {{ 'any' if parameter_types()[name].endswith('[]') }}({{ param(name) }}))
    {%- endfor %}
{%- endmacro %}


{% macro filtered_column(filter) %}
    {{ return('procedure_id' if filter == 'procedure' else filter) }}
{% endmacro %}


{# The dimensions that are also parameters. #}
{% macro session_filters() %}
    {{ return(dimension_names() | select('in', parameter_types()) | list) }}
{% endmacro %}


{% macro has_asked_attributes() -%}
    ({{ param('attributes') }} is null or not exists (
        select from jsonb_each({{ param('attributes') }}) as asked
        where not coalesce(asked.value ? (attributes ->> asked.key), false)
    ))
{%- endmacro %}


{# The ids of the sessions or calls of a staging model that have, themselves, any asked value of an attribute. #}
{% macro ids_with_attribute(model, id, name) -%}
    select found.{{ id }}
    from jsonb_array_elements({{ param('attributes') }} -> {{ name }}) as asked (value)
    cross join lateral (
        select {{ id }} from {{ in_workspace(model) }} as records
        where attributes is not null and jsonb_set('{}', array[workspace], attributes)
            @> jsonb_build_object({{ param('workspace') }}, jsonb_build_object({{ name }}, asked.value))
        offset 0
    ) as found
{%- endmacro %}
