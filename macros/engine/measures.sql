{# What the engine knows of a measure model, from its YAML. #}
{% macro describe_measure(name) %}
    {% set node = graph.nodes['model.tallymark.' ~ name] %}
    {% set meta = node.config.meta %}
    {% set records = tallymark.records_timed_by(meta.time) %}
    {% set keys = meta.get('keys', []) + meta.get('dimensions', []) | reject('in', records.dimensions) | list %}
    {% set columns = {} %}
    {% for column in node.columns.values() if column.name not in keys %}
        {% set aggregate = column.config.meta.get('aggregate', 'sum') %}
        {% do columns.update({column.name: {
            'aggregate': aggregate,
            'function': {'earliest': 'min', 'latest': 'max', 'none': none}.get(aggregate, aggregate),
            'type': 'text collate "C"' if column.data_type == 'text' else column.data_type,
            'is_count': aggregate == 'sum' and column.data_type in ('smallint', 'int', 'integer', 'bigint'),
        }}) %}
    {% endfor %}
    {{ return({
        'name': name,
        'node': node,
        'time': meta.time,
        'id': records.id,
        'key_columns': keys,
        'dimensions': (tallymark.dimension_names() + meta.get('dimensions', [])) | reject('in', keys) | list,
        'columns': columns,
        'aggregates': dict(columns.items() | selectattr('1.function')),
        'sums': columns.items() | selectattr('1.aggregate', 'eq', 'sum') | map('first') | list,
        'keeps_records': meta.get('keeps_records', false),
        'schema': tallymark.engine_schema(),
        'blocks': tallymark.engine_relation('rollup_' ~ name),
    }) }}
{% endmacro %}


{# A measure's rows belong to sessions or to calls, and have the dimensions and attributes of those. #}
{% macro records_timed_by(time) %}
    {{ return({
        'started_at': {'model': 'stg_sessions', 'id': 'session_id', 'dimensions': tallymark.dimension_names()},
        'called_at': {
            'model': 'int_call_timings',
            'id': 'call_id',
            'dimensions': tallymark.dimension_names() + ['purpose', 'model', 'provider', 'input_hash'],
        },
    }[time]) }}
{% endmacro %}


{# Columns of these measures, added up again: for a select that groups the rows of `summed` further. #}
{% macro sums_of(names, only=none) -%}
    {%- set comma = joiner(',') -%}
    {%- for measure in ([names] if names is string else names) if execute %}
    {%- for name, column in tallymark.describe_measure(measure).aggregates.items() if name in (only or [name]) %}{{ comma() }}
    {{ tallymark.total(name) if column.is_count else column.function ~ '(' ~ name ~ ')' }} as {{ name }}
    {%- endfor %}
    {%- endfor %}
{%- endmacro %}


{# The names of these measures' columns that are sums, and not a least or greatest value. #}
{% macro summed_columns(names) %}
    {% set columns = [] %}
    {% for name in ([names] if names is string else names) if execute %}
        {% do columns.extend(tallymark.describe_measure(name).sums) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# The topics of the change log that can alter a measure, from the sources that it reads. None if it reads a table
   whose changes are not logged: such a measure is never stored. #}
{% macro topics_of(measure, through_lookups=true) %}
    {% set own_topic = 'sessions' if measure.time == 'started_at' else 'calls' %}
    {% set seen = [measure.node.unique_id, 'model.tallymark.' ~ tallymark.records_timed_by(measure.time).model] %}
    {% set topics = [] %}
    {% for id in seen %}
        {% if id in graph.sources %}
            {% set topic = graph.sources[id].config.meta.get('topic') %}
            {% if not topic %}
                {{ return(none) }}
            {% endif %}
            {% do topics.append(topic ~ ' at their ' ~ own_topic if topic in ('sessions', 'calls') and topic != own_topic else topic) %}
        {% elif through_lookups or not graph.nodes[id].config.meta.get('bears_on_findings') %}
            {% do seen.extend(graph.nodes[id].depends_on.get('nodes', []) | reject('in', seen) | list) %}
        {% endif %}
    {% endfor %}
    {{ return(topics | unique | sort) }}
{% endmacro %}


{% macro text_array(names) -%}
    array[{% for name in names %}{{ tallymark.as_literal(name, 'text') }}{{ ', ' if not loop.last }}{% endfor %}]::text[]
{%- endmacro %}
