{# What the engine knows of a measure model, from its YAML. #}
{% macro describe_measure(name) %}
    {% set model_name = name.removesuffix('__checked') %}
    {% set node = graph.nodes.get('model.tallymark.' ~ model_name) or graph.nodes['model.' ~ project_name ~ '.' ~ model_name] %}
    {% set meta = node.config.meta %}
    {% if meta.get('time') not in ('started_at', 'called_at') %}
        {{ exceptions.raise_compiler_error(name ~ ' is no measure: its YAML needs `meta: {time: started_at}`, or called_at') }}
    {% endif %}
    {% set records = tallymark.records_timed_by(meta.time) %}
    {% set keys = meta.get('keys', []) + meta.get('dimensions', []) | reject('in', records.dimensions) | list %}
    {% set keys = keys + (['procedure_id'] if name != model_name else []) %}
    {% set dimensions = tallymark.dimension_names() + meta.get('dimensions', [])
        + (['purpose', 'model', 'provider'] if meta.get('metrics') and meta.time == 'called_at' else []) %}
    {% set columns = {} %}
    {% set unsummed = keys + dimensions + ['workspace', 'day', 'attributes', meta.time, records.id] %}
    {% for column in node.columns.values() if column.name not in unsummed or 'aggregate' in column.config.meta %}
        {% set aggregate = column.config.meta.get('aggregate', 'sum') %}
        {% do columns.update({column.name: {
            'aggregate': aggregate,
            'function': {'earliest': 'min', 'latest': 'max', 'none': none}.get(aggregate, aggregate),
            'type': 'text collate "C"' if column.data_type == 'text' else column.data_type or 'numeric',
            'is_instant': aggregate in ('earliest', 'latest'),
            'is_count': aggregate == 'sum' and column.data_type in ('smallint', 'int', 'integer', 'bigint'),
        }}) %}
    {% endfor %}
    {{ return({
        'name': name,
        'node': node,
        'time': meta.time,
        'id': records.id,
        'key_columns': keys,
        'dimensions': dimensions | unique | reject('in', keys) | list,
        'columns': columns,
        'aggregates': dict(columns.items() | selectattr('1.function')),
        'extremes': columns.items() | selectattr('1.aggregate', 'in', ['min', 'max']) | map('first') | list,
        'sums': columns.items() | selectattr('1.aggregate', 'eq', 'sum') | map('first') | list,
        'keeps_records': meta.get('keeps_records', false),
        'by_check': name ~ '__checked' if meta.time == 'started_at' and 'procedure_id' not in keys else none,
        'has_rollup': 'create_rollup' in node.config['post-hook'] | string
            and (name != 'session_measures__checked' or meta.get('metrics') or tallymark.session_columns_in_metrics()),
        'schema': tallymark.engine_schema(),
        'blocks': tallymark.engine_relation('rollup_' ~ name),
    }) }}
{% endmacro %}


{# The package's own, which a team's model of the same name must not hide. #}
{% macro built_in_measures() %}
    {{ return([
        'audit_measures', 'call_measures', 'call_session_measures', 'call_size_measures', 'check_measures', 'finding_measures',
        'latency_measures', 'repricing_measures', 'rule_measures', 'session_cost_measures', 'session_measures', 'theme_measures',
    ]) }}
{% endmacro %}


{% macro measure_ref(name) %}
    {% set model_name = name.removesuffix('__checked') %}
    {{ return(ref('tallymark', model_name) if model_name in tallymark.built_in_measures() else builtins.ref(model_name)) }}
{% endmacro %}


{# A workspace's rows of a measure. NAME__checked has a session's row once for each procedure that it has a check of. #}
{% macro measure_rows(name, relation, workspace) -%}
    {%- if name.endswith('__checked') -%}
    (
        select sessions.*, checks.procedure_id
        from {{ tallymark.of_workspace(relation, workspace) }} as sessions
        inner join {{ tallymark.of_workspace('tallymark_raw.checks', workspace) }} as checks using (workspace, day, session_id)
    )
    {%- else -%}
    {{ tallymark.of_workspace(relation, workspace) }}
    {%- endif -%}
{%- endmacro %}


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
    {{ tallymark.aggregated(column, name) }} as {{ name }}
    {%- endfor %}
    {%- endfor %}
{%- endmacro %}


{% macro aggregated(column, name) -%}
    {{ tallymark.engine_relation('whole_sum') ~ '(' ~ name ~ '::bigint)' if column.is_count else column.function ~ '(' ~ name ~ ')' }}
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
        {% elif id.startswith('function.') %}
            {{ return(none) }}
        {% elif through_lookups or not graph.nodes[id].config.meta.get('bears_on_findings') %}
            {% do seen.extend(graph.nodes[id].depends_on.get('nodes', []) | reject('in', seen) | list) %}
        {% endif %}
    {% endfor %}
    {{ return(topics | unique | sort) }}
{% endmacro %}


{# Whether a view can change with no entry in the change log: it or a view under it reads the clock, or a table that is
   not Tallymark's, or calls a function that could. #}
{% macro changes_unlogged(view) %}
    {% set query %}
        with recursive used (catalog, id) as (
            select 'pg_class'::regclass::oid, '{{ view }}'::regclass::oid
            union
            select refclassid, refobjid from used
            inner join pg_rewrite on (catalog, id) = ('pg_class'::regclass, ev_class)
            inner join pg_depend on (classid, objid) = ('pg_rewrite'::regclass, pg_rewrite.oid)
        )
        select bool_or(case when relkind = 'v'
            then pg_get_viewdef(id) ~ 'now[(]|CURRENT_(DATE|TIME)|LOCALTIME|_timestamp[(][)]'
            else provolatile <> 'i' or relnamespace not in ('tallymark_raw'::regnamespace, '{{ tallymark.engine_schema() }}'::regnamespace)
        end)
        from used
        left join pg_class on (catalog, id) = (pg_class.tableoid, pg_class.oid)
        left join pg_proc on (catalog, id) = (pg_proc.tableoid, pg_proc.oid)
    {% endset %}
    {{ return(run_query(query)[0][0]) }}
{% endmacro %}


{% macro text_array(names) -%}
    array[{% for name in names %}{{ tallymark.as_literal(name, 'text') }}{{ ', ' if not loop.last }}{% endfor %}]::text[]
{%- endmacro %}
