{# What the engine knows of a measure model, from its YAML. #}
{% macro describe_measure(name) %}
    {% set node = graph.nodes['model.tallymark.' ~ name] %}
    {% set meta = node.config.meta %}
    {% set keys = meta.get('keys', []) %}
    {% set aggregates = {} %}
    {% for column in node.columns.values() if column.name not in keys %}
        {% set type = 'text collate "C"' if column.data_type == 'text' else column.data_type %}
        {% do aggregates.update({column.name: {'function': column.config.meta.get('aggregate', 'sum'), 'type': type}}) %}
    {% endfor %}
    {% set is_sliced = meta.get('sliced', true) %}
    {{ return({
        'name': name,
        'node': node,
        'time': meta.time,
        'key_columns': keys,
        'dimensions': (tallymark.dimension_names() + meta.get('dimensions', [])) | reject('in', keys) | list,
        'aggregates': aggregates,
        'spans': meta.get('spans', tallymark.ladder()),
        'is_sliced': is_sliced,
        'shortest_sliced': meta.get('shortest_sliced', 1440),
        'always_sliced': tallymark.get_var('sliced_attributes') if meta.get('in_breakdowns') else [],
        'rollup': tallymark.engine_relation('rollup_' ~ name),
    }) }}
{% endmacro %}


{# The lengths of the stored spans in minutes, longest first: a week, a day, three hours and half an hour.
   Each divides the one before. Weeks and days are those of the workspace's time zone. #}
{% macro ladder() %}
    {{ return([10080, 1440, 180, 30]) }}
{% endmacro %}


{# Each column of a measure, added up. A count over no rows is 0. `narrow` keeps each column's own type, for storing. #}
{% macro aggregated(measure, narrow=false) -%}
    {%- for name, column in measure.aggregates.items() %}
    {%- set is_count = column.function == 'sum' and column.type in ('integer', 'bigint') %}
    {%- if column.function == 'collect' %}
    array_agg({{ name }}[1]) as {{ name }}
    {%- elif column.function == 'dearest' %}
    {{ tallymark.dearest(name) }} as {{ name }}
    {%- elif narrow %}
    {{ column.function }}({{ name }})::{{ column.type }} as {{ name }}
    {%- elif is_count %}
    {{ tallymark.total(name) }} as {{ name }}
    {%- else %}
    {{ column.function }}({{ name }}) as {{ name }}
    {%- endif %}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Every column of these measures, added up again: for a select that groups the rows of `summed` further. #}
{% macro sums_of(names) -%}
    {%- for name in ([names] if names is string else names) -%}
        {{ tallymark.aggregated(tallymark.describe_measure(name)) if execute }}{{ ',' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# The topics of the change log that can alter a measure, from the sources that it reads. None if it reads a table
   whose changes are not logged: such a measure is never stored. #}
{% macro topics_of(measure, through_lookups=true) %}
    {% set own_topic = 'sessions' if measure.time == 'started_at' else 'calls' %}
    {% set seen, topics = [measure.node.unique_id], [] %}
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
