{# A model, by its name or its `ref`, cut down to the request's workspace.
   Naming the workspace at every table is also what lets Citus pick one worker. #}
{% macro in_workspace(model) -%}
    (select * from {{ ref(model) if model is string else model }} where workspace = {{ tallymark.param('workspace') }})
{%- endmacro %}


{# A model of sessions, checks or calls, cut down to the request's workspace, window and filters. #}
{% macro in_request(model, time=none, ignoring=[]) -%}
    {%- set relation = ref(model) if model is string else model -%}
    {%- set columns = tallymark.columns_of(relation) -%}
    {%- set time = time or ('called_at' if 'called_at' in columns else 'started_at') -%}
    {%- set filters = ['purpose', 'model', 'provider'] | select('in', columns) | list + (['procedure'] if 'procedure_id' in columns else []) -%}
    {%- set is_by_check = time == 'started_at' and 'session_id' in columns and 'procedure' not in filters + ignoring -%}
    (
        {{ tallymark.cannot_apply(filters + ignoring + (['procedure'] if is_by_check else [])) }}
        select * from {{ tallymark.in_workspace(relation) }} as records
        where {{ tallymark.in_window(time) }} and {{ tallymark.in_scope(ignoring) }}
            and {{ tallymark.matches(filters | reject('in', ignoring) | list) }}
            {%- if is_by_check %}
            and ({{ tallymark.param('procedure') }} is null or exists (
                select from {{ tallymark.of_workspace('tallymark_raw.checks', tallymark.param('workspace')) }} as checks
                where (day, session_id, procedure_id) = (records.day, records.session_id, {{ tallymark.param('procedure') }})
            ))
            {%- endif %}
    )
{%- endmacro %}


{# A model that is put inline has no relation to ask, so its columns are those that its YAML lists. #}
{% macro columns_of(relation) %}
    {% if not execute or relation is string %}
        {{ return([]) }}
    {% elif not relation.is_cte %}
        {{ return(adapter.get_columns_in_relation(relation) | map(attribute='name') | list) }}
    {% endif %}
    {% for id in model.depends_on.nodes if id in graph.nodes and relation.identifier == '__dbt__cte__' ~ graph.nodes[id].alias %}
        {{ return(graph.nodes[id].columns | list) }}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}


{# Marks the filters that a read has no column for. The service refuses them, at `queries/NAME`. #}
{% macro cannot_apply(handled) -%}
    /*cannot apply: {{ ['procedure', 'purpose', 'model', 'provider'] | reject('in', handled) | join(' ') }}*/
{%- endmacro %}


{% macro in_window(time, since='first_at') -%}
    day between {{ tallymark.utc_day(tallymark.requested(since)) }} and {{ tallymark.utc_day(tallymark.requested('last_at')) }}
    and {{ time }} between {{ tallymark.requested(since) }} and {{ tallymark.requested('last_at') }}
{%- endmacro %}


{# True of a row that has the dimensions and attributes that the request asks for. #}
{% macro in_scope(ignoring=[]) -%}
    {{ tallymark.matches(tallymark.session_filters() | reject('in', ignoring) | list) }}
    and {{ 'true' if 'attributes' in ignoring else tallymark.has_asked_attributes() }}
{%- endmacro %}


{# True if each column equals the parameter of its name, or that parameter was not given. #}
{% macro matches(names) -%}
    true
    {%- for name in names %}
    and ({{ tallymark.param(name) }} is null or {{ tallymark.filtered_column(name) }}
        = {{ 'any' if tallymark.parameter_type(name).endswith('[]') }}({{ tallymark.param(name) }}))
    {%- endfor %}
{%- endmacro %}


{% macro filtered_column(filter) %}
    {{ return('procedure_id' if filter == 'procedure' else filter) }}
{% endmacro %}


{# The dimensions that are also parameters. #}
{% macro session_filters() %}
    {{ return(tallymark.dimension_names() | select('in', tallymark.parameter_types()) | list) }}
{% endmacro %}


{% macro is_filtered() -%}
    ({% for name in tallymark.session_filters() + ['attributes'] %}{{ ' or ' if not loop.first }}{{ tallymark.param(name) }} is not null{% endfor %})
{%- endmacro %}


{# As a JSON path that is written once. A subquery for each row could not reach into a view, before the view's work. #}
{% macro has_asked_attributes() -%}
    ({{ tallymark.param('attributes') }} is null or (attributes @@ (
        select string_agg((
            select '(' || string_agg(format('$.%s == %s', to_json(key), wanted), ' || ') || ')' from jsonb_array_elements(value) as wanted
        ), ' && ')::jsonpath
        from jsonb_each({{ tallymark.param('attributes') }})
    )) is true)
{%- endmacro %}
