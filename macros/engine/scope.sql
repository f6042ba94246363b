{# A model, by its name or its `ref`, cut down to the request's workspace.
   Naming the workspace at every table is also what lets Citus pick one worker. #}
{% macro in_workspace(model) -%}
    (select * from {{ ref(model) if model is string else model }} where workspace = {{ tallymark.param('workspace') }})
{%- endmacro %}


{# A model of sessions, checks or calls, cut down to the request's workspace, window and filters. #}
{% macro in_request(model, time='started_at') -%}
    (select * from {{ tallymark.in_workspace(model) }} as records where {{ tallymark.in_window(time) }} and {{ tallymark.in_scope() }})
{%- endmacro %}


{% macro in_window(time) -%}
    day between {{ tallymark.utc_day(tallymark.requested('first_at')) }} and {{ tallymark.utc_day(tallymark.requested('last_at')) }}
    and {{ time }} between {{ tallymark.requested('first_at') }} and {{ tallymark.requested('last_at') }}
{%- endmacro %}


{# True of a row that has the dimensions and attributes that the request asks for. #}
{% macro in_scope(ignoring=[]) -%}
    {{ tallymark.matches(tallymark.session_filters() | reject('in', ignoring) | list) }} and {{ tallymark.has_asked_attributes() }}
{%- endmacro %}


{# True if each column equals the parameter of its name, or that parameter was not given. #}
{% macro matches(names) -%}
    true
    {%- for name in names %}
    and ({{ tallymark.param(name) }} is null or {{ tallymark.filtered_column(name) }}
        = {{ 'any' if tallymark.parameter_types()[name].endswith('[]') }}({{ tallymark.param(name) }}))
    {%- endfor %}
{%- endmacro %}


{% macro filtered_column(filter) %}
    {{ return('procedure_id' if filter == 'procedure' else filter) }}
{% endmacro %}


{# The dimensions that are also parameters. #}
{% macro session_filters() %}
    {{ return(tallymark.dimension_names() | select('in', tallymark.parameter_types()) | list) }}
{% endmacro %}


{% macro has_asked_attributes() -%}
    ({{ tallymark.param('attributes') }} is null or not exists (
        select from jsonb_each({{ tallymark.param('attributes') }}) as asked
        where not coalesce(asked.value ? (attributes ->> asked.key), false)
    ))
{%- endmacro %}
