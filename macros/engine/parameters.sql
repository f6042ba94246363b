{# A request's parameter. It compiles to a literal from the `params` var between two comments, so that every model
   runs as it is. The service puts a placeholder there, or null if the request does not give it. #}
{% macro param(name) -%}
    {%- set own = model.config.meta.get('parameters', {}).get(name, {}) if execute and model.config else {} -%}
    {%- set type = own.get('type') or tallymark.parameter_type(name) -%}
    {%- set literal = tallymark.as_literal(var('params', {}).get(name, own.get('default')), type) -%}
    {%- if type -%}
    cast(/*:{{ name }}*/{{ literal }}/*:*/ as {{ type }})
    {%- else -%}
    {{ literal }}
    {%- endif -%}
{%- endmacro %}


{# A step that endpoints read has the parameters that they declare. dbt shows a unit test no YAML, and so no type. #}
{% macro parameter_type(name) %}
    {% set shared = tallymark.get_var('shared_parameters') %}
    {% if name in shared or not execute or model.resource_type == 'unit_test' %}
        {{ return(shared[name].type if name in shared else '') }}
    {% endif %}
    {#- Kept in `graph`, since this is asked hundreds of times in a run. #}
    {% if 'with_parameters' not in graph %}
        {% do graph.update(with_parameters=graph.nodes.values() | selectattr('config.meta.parameters', 'defined') | list) %}
    {% endif %}
    {% for package in [model.package_name, 'tallymark'] %}
        {% for node in graph.with_parameters if node.package_name == package and name in node.config.meta.parameters %}
            {{ return(node.config.meta.parameters[name].get('type', 'text')) }}
        {% endfor %}
    {% endfor %}
    {{ exceptions.raise_compiler_error("param('" ~ name ~ "'): declare it in the endpoint's YAML, under `meta: {parameters: ...}`") }}
{% endmacro %}


{% macro parameter_types() %}
    {% set shared = tallymark.get_var('shared_parameters') %}
    {{ return(dict(zip(shared, shared.values() | map(attribute='type')))) }}
{% endmacro %}


{% macro as_literal(value, type) -%}
    {%- if value is none -%}
        {{ return('null') }}
    {%- elif type == 'jsonb' and value is not string -%}
        {%- set value = tojson(value) -%}
    {%- elif type.endswith('[]') or value is iterable and value is not string -%}
        {%- set values = value if value is iterable and value is not string else [value] -%}
        {%- set value = '{' ~ tojson(values | map('string') | list)[1:-1] ~ '}' -%}
    {%- endif -%}
    '{{ value | string | replace("'", "''") }}'
{%- endmacro %}


{# Compiled SQL with something else in place of each parameter. In the replacement, `\1` is the parameter's name. #}
{% macro replace_parameters(sql, replacement) %}
    {{ return(modules.re.sub("/\\*:(\\w+)\\*/(?:null|'(?:[^']|'')*')/\\*:\\*/", replacement, sql)) }}
{% endmacro %}


{# A column of the model `request`, such as first_at, last_at or zone. #}
{% macro requested(column) -%}
    (select request.{{ column }} from {{ ref('tallymark', 'request') }} as request)
{%- endmacro %}


{# SQL that has no effect unless a parameter, or one of a list, is given. The service otherwise leaves it out, which spares
   PostgreSQL expanding its views only to drop them. #}
{% macro when_given(names) -%}
    {%- set mark = '/*?' ~ (names if names is string else names | join(' ')) ~ '*/' -%}
    {{ mark }}{{ caller() }}{{ mark }}
{%- endmacro %}
