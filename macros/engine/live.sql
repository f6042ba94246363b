{# The part of `measured` that is read from a measure's view: its rows at the times of the step `unstored`.

   A stored measure has a function for this, which a connection plans once. Planning the view anew inside each answer
   takes most of that answer's planning time and memory. Citus sends no such function to a worker. #}
{% macro from_view(measure, view, ask, each) %}
    select
        period, bucket, 1::bigint as net_rows{% for column in ask.by + ask.columns %}, {{ column }}{% endfor %}
        {{- ', label' if ask.is_searched }}{{ ', ' ~ tallymark.asked_figure(ask.first.figures) ~ ' as figure' if ask.first }}
        {%- for group in ask.groups if group.alias not in ask.by %}, {{ tallymark.value_of(group.name, measure.key_columns + measure.dimensions) }} as {{ group.alias }}{% endfor %}
    {%- if ask.is_stored and not tallymark.is_distributed() %}
    from {{ tallymark.engine_relation('live_' ~ measure.name) }}(
        {{ tallymark.param('workspace') }}, array(select times from unstored),
        {{ ask.needs_labels }}, {{ 'true' if ask.is_searched else 'false' }}{% for group in ask.groups if not ask.is_searched %} or {{ group.name }} like 'attr.%'{% endfor %}, {{ each == 'record' }}
        {%- for name in tallymark.filters_of(measure) + ['attributes'] %}, {{ tallymark.param(name) if name in ask.filters + ask.label_filters else 'null' }}{% endfor %}
    ) as found
    inner join unstored using (gap)
    {%- else %}
    from unstored cross join lateral (
        {{ tallymark.filtered_rows(measure, view, 'unstored.times', ask.filters + ask.label_filters, ask.where) }}
    ) as found
    {%- endif %}
    {%- if ask.is_searched %}
    cross join lateral (
        select name as label from (
            select unnest(null::text || {{ tallymark.text_array(measure.dimensions) }}) union all select 'attr.' || jsonb_object_keys(attributes)
        ) as labels (name)
        where name is null or {{ ask.is_searched }}
    ) as labels
    {%- endif %}
    where {{ ask.where }}
{% endmacro %}


{% macro filtered_rows(measure, view, times, filters, where='true') -%}
    {%- set condition = tallymark.matches(filters | reject('eq', 'attributes') | unique | list) ~ ' and ' ~ where
        ~ (' and ' ~ tallymark.has_asked_attributes() if 'attributes' in filters else '') -%}
    {{ tallymark.rows_during('(select * from ' ~ view ~ ' as scoped where ' ~ condition ~ ')', measure.time, times) }}
{%- endmacro %}


{# live_NAME adds the rows up by their keys. It looks their labels up, and keeps attributes or records apart, only if asked. #}
{% macro create_live_function(measure, view) %}
    {%- set filters = tallymark.filters_of(measure) + ['attributes'] -%}
    {%- set function = tallymark.engine_relation('live_' ~ measure.name) -%}
    drop function if exists {{ function }};
    create function {{ function }}(
        _workspace text, _gaps tstzmultirange[], _needs_labels boolean, _by_attributes boolean, _by_record boolean
        {%- for name in filters %}, _{{ name }} {{ tallymark.parameter_types()[name] }}{% endfor %}
    ) returns table (
        gap bigint, attributes jsonb{% for name in measure.dimensions %}, {{ name }} text{% endfor %}
        {%- for name in measure.key_columns + measure.columns | list %},
        "{{ name }}" {{ measure.blocks ~ '.' ~ name ~ '%type' if name in measure.key_columns + measure.aggregates | list else measure.columns[name].type.split(' collate')[0] }}
        {%- endfor %}
    ) language plpgsql stable rows 10 as $$
    #variable_conflict use_column
    begin
        {%- for has_labels in [false, true] %}
        {%- set labels = ['case when _by_attributes then attributes end'] + measure.dimensions %}
        {%- set rows = tallymark.filtered_rows(
            measure, view, 'gaps.times', filters if has_labels else filters | reject('in', measure.dimensions + ['attributes']) | list
        ) %}
        if _needs_labels = {{ has_labels }} and _gaps <> '{}' then
            return query
                select
                    gaps.gap, {{ labels | join(', ') if has_labels else 'null::jsonb' ~ ', null::text' * measure.dimensions | length }}
                    {%- for name in measure.key_columns %}, {{ name }}{% endfor %}
                    {%- for name, column in measure.columns.items() %},
                    {{ column.function ~ '(' ~ name ~ ')' if column.function else '(array_agg(' ~ name ~ ') filter (where _by_record))[1]' }}
                    {{- '::bigint' if column.is_count }}
                    {%- endfor %}
                from unnest(_gaps) with ordinality as gaps (times, gap)
                cross join lateral ({{ tallymark.replace_parameters(rows, '_\\1') }}) as found
                group by
                    {{ (['gaps.gap'] + (labels if has_labels else []) + measure.key_columns) | join(', ') }},
                    case when _by_record then {{ measure.id }} end, {{ tallymark.by_hashing() }};
        end if;
        {%- endfor %}
    end
    $$;
{% endmacro %}


{# A row's value of the attribute, or the one of these columns, that has this name in a request or as a column. #}
{% macro value_of(name, columns=none) -%}
    case
        when {{ name }} like 'attr.%' then attributes ->> substr({{ name }}, 6)
        {%- for column, asked_as in tallymark.breakdown_columns().items() if column in (columns or tallymark.dimension_names() + ['procedure_id']) %}
        when {{ name }} in ('{{ column }}', '{{ asked_as }}') then {{ column }}
        {%- endfor %}
    end collate "C"
{%- endmacro %}


{# The request's filters, but for attributes, that a measure has a column for. #}
{% macro filters_of(measure) %}
    {% set filters = [] %}
    {% for name in tallymark.dimension_names() + ['procedure', 'purpose', 'model', 'provider', 'input_hash'] if name in tallymark.parameter_types() %}
        {% do filters.append(name) if tallymark.filtered_column(name) in measure.key_columns + measure.dimensions %}
    {% endfor %}
    {{ return(filters) }}
{% endmacro %}
