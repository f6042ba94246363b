{# A request's parameter. It compiles to a literal from the `params` var between two comments, so that every model
   runs as it is. The service puts a placeholder there, or null if the request does not give it. #}
{% macro param(name) -%}
    {%- set types = tallymark.parameter_types() -%}
    {%- if name not in types -%}
        {{ exceptions.raise_compiler_error("param('" ~ name ~ "'): the parameters are " ~ types | sort | join(', ')) }}
    {%- endif -%}
    cast(/*:{{ name }}*/{{ tallymark.as_literal(var('params', {}).get(name), types[name]) }}/*:*/ as {{ types[name] }})
{%- endmacro %}


{% macro parameter_types() %}
    {{ return({
        'endpoint': 'text', 'workspace': 'text', 'now': 'timestamptz', 'today': 'date',
        'start': 'text', 'end': 'text', 'window': 'text', 'tz': 'text',
        'agent': 'text', 'release': 'text[]', 'channel': 'text', 'test': 'text', 'attributes': 'jsonb',
        'procedure': 'text', 'purpose': 'text', 'model': 'text', 'provider': 'text',
        'by': 'text', 'then_by': 'text', 'limit': 'int', 'offset': 'int', 'cursor_at': 'timestamptz', 'cursor_id': 'text',
        'order': 'text', 'count': 'boolean',
        'rule_id': 'text', 'session_id': 'text', 'call_id': 'text',
        'a': 'text', 'b': 'text', 'v': 'text[]', 'split': 'numeric[]',
        'tolerance': 'numeric', 'sequential': 'boolean', 'pool': 'boolean', 'change': 'text',
        'allow_missing': 'boolean', 'same_suite': 'boolean', 'standing': 'text', 'case_id': 'text',
        'status': 'text[]', 'outcome': 'text[]', 'rule': 'text[]', 'rule_status': 'text[]',
        'failure_mode': 'text', 'suppressed': 'boolean', 'version': 'text', 'config_hash': 'text',
        'input_hash': 'text', 'is_shadow': 'boolean', 'unpriced': 'boolean', 'partly_priced': 'boolean',
        'scored': 'boolean', 'suspect': 'boolean', 'failed': 'boolean',
        'models': 'jsonb',
    }) }}
{% endmacro %}


{% macro as_literal(value, type) -%}
    {%- if value is none -%}
        {{ return('null') }}
    {%- elif type == 'jsonb' and value is not string -%}
        {%- set value = tojson(value) -%}
    {%- elif type.endswith('[]') -%}
        {%- set values = value if value is iterable and value is not string else [value] -%}
        {%- set value = '{' ~ tojson(values | map('string') | list)[1:-1] ~ '}' -%}
    {%- endif -%}
    '{{ value | string | replace("'", "''") }}'
{%- endmacro %}


{# A column of the model `request`, such as first_at, last_at or zone. #}
{% macro requested(column) -%}
    (select request.{{ column }} from {{ ref('tallymark', 'request') }} as request)
{%- endmacro %}


{# SQL that has no effect unless a parameter is given. The service then leaves it out, which spares PostgreSQL
   expanding its views only to drop them. #}
{% macro when_given(name) -%}
    /*?{{ name }}*/{{ caller() }}/*?{{ name }}*/
{%- endmacro %}
