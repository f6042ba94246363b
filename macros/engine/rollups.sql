{# Runs after each measure model: makes its rollup, empty, and the functions that fill it.

   A rollup's row has the measure's own columns, summed over a span, in one of these layers:
   total        by the measure's keys, for every length of span
   dimensions   by its dimensions too, for days and weeks, or down to its `shortest_sliced`
   attr.NAME    by one attribute, for the same
   corrections  single records, as the difference that a verdict made, until they are added to the layers above #}
{% macro create_rollup() %}
    {% if execute %}
        {% set measure = tallymark.describe_measure(model.name) %}
        {% set topics = tallymark.topics_of(measure) if tallymark.get_var('rollups') else none %}
        {% for statement in [
            'set local citus.multi_shard_modify_mode = sequential',
            'drop table if exists ' ~ measure.rollup ~ ' cascade',
            'create table ' ~ measure.rollup ~ ' as select ' ~ tallymark.stored_columns(measure) ~ ' from ('
                ~ tallymark.as_corrections(measure, this) ~ ') as typed with no data',
            'create index on ' ~ measure.rollup ~ ' (workspace, span, layer, ' ~ measure.time
                ~ (', procedure_id' if 'procedure_id' in measure.key_columns else '') ~ ')',
            'delete from ' ~ tallymark.engine_relation('rollup_state') ~ " where measure = '" ~ measure.name ~ "'",
            'delete from ' ~ tallymark.engine_relation('stored_measures') ~ " where measure = '" ~ measure.name ~ "'",
        ] %}
            {% do run_query(statement) %}
        {% endfor %}
        {% do tallymark.distribute_by_workspace(measure.rollup) %}
        {% if topics is not none %}
            {% set direct_topics = tallymark.topics_of(measure, through_lookups=false) %}
            {% do run_query(
                'insert into ' ~ tallymark.engine_relation('stored_measures') ~ " values ('" ~ measure.name ~ "', "
                ~ tallymark.text_array(topics) ~ ', ' ~ tallymark.text_array(topics | reject('in', direct_topics) | list) ~ ')'
            ) %}
            {% do run_query(tallymark.create_counting(measure)) %}
            {% if topics != direct_topics %}
                {% do run_query(tallymark.create_correcting(measure)) %}
            {% endif %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro stored_columns(measure) -%}
    workspace, span, layer, {{ measure.time }}, sliced, attributes,
    {{ (measure.dimensions + measure.key_columns + measure.aggregates | list) | join(', ') }}
{%- endmacro %}


{# Single records, with the columns and types of a rollup's rows. #}
{% macro as_corrections(measure, records) -%}
    select
        workspace, 0 as span, 'corrections'::text collate "C" as layer, {{ measure.time }},
        '{}'::text[] as sliced, attributes
        {%- for column in measure.dimensions + measure.key_columns %}, {{ column }}{% endfor %}
        {%- for name, column in measure.aggregates.items() %},
        {{ name }}::{{ column.type }} as {{ name }}
        {%- endfor %}
    from {{ records }} as records
{%- endmacro %}


{# count_NAME brings one week of a rollup up to date: it counts the stale days again from the measure, adds the other
   days' corrections to their layers, and sums the week from its days. Adds to the attributes that have a layer, and to
   those that have too many values for one. #}
{% macro create_counting(measure) %}
    {%- set in_a_layer = "workspace = _workspace and layer = any(array(select 'attr.' || unnest(_sliced)) || '{total,dimensions,corrections}')" -%}
    {%- set in_the_week = measure.time ~ ' >= lower(_week) and ' ~ measure.time ~ ' < upper(_week)' -%}
    {%- set in_the_day = measure.time ~ ' >= lower(_day) and ' ~ measure.time ~ ' < upper(_day)' -%}
    {%- set grouped = ['layer', 'sliced', 'attributes'] + measure.dimensions + measure.key_columns -%}
    create or replace function {{ tallymark.engine_relation('count_' ~ measure.name) }}(
        _workspace text, _week tstzrange, _days tstzrange[], _stale tstzmultirange,
        _corrected tstzmultirange, inout _sliced text[], inout _crowded text[]
    ) language plpgsql as $$
    declare
        _day tstzrange;
    begin
        foreach _day in array _days loop
            if _day && _stale then
                delete from {{ measure.rollup }}
                where {{ in_a_layer }} and span = any(array{{ [0] + measure.spans | select('le', 1440) | list }}) and {{ in_the_day }};
                {% call tallymark.store_day(measure) %}
                    select found.*
                    from {{ tallymark.utc_days_of('_day') }}, lateral (
                        select {{ measure.time }}, {{ tallymark.needed_columns(measure) }} from {{ this.include(database=false) }}
                        where workspace = _workspace and day = days.day
                            and {{ tallymark.between_instants(measure.time, 'lower(part.during)', 'upper(part.during)') }}
                        offset 0
                    ) as found
                {% endcall %};
            {%- if tallymark.topics_of(measure) != tallymark.topics_of(measure, through_lookups=false) %}
            elsif _day && _corrected then
                {%- set corrections = measure.rollup ~ " where workspace = _workspace and span = 0 and layer = 'corrections' and " ~ in_the_day %}
                {% call tallymark.store_day(measure) %} select * from {{ corrections }} {% endcall %};
                delete from {{ corrections }};
            {%- endif %}
            end if;
        end loop;
        {%- if 10080 in measure.spans %}
        delete from {{ measure.rollup }} where {{ in_a_layer }} and {{ in_the_week }} and span = 10080;
        insert into {{ measure.rollup }} (workspace, span, {{ measure.time }}, {{ (grouped + measure.aggregates | list) | join(', ') }})
        select _workspace, 10080, lower(_week), {{ grouped | join(', ') }}, {{ tallymark.aggregated(measure, narrow=true) }}
        from {{ measure.rollup }}
        where {{ in_a_layer }} and {{ in_the_week }} and span = 1440
        group by {{ grouped | join(', ') }}, {{ tallymark.by_hashing() }}
        order by layer;
        {%- endif %}
    end
    $$
{% endmacro %}


{% macro needed_columns(measure) -%}
    {{ ((['attributes'] + measure.dimensions if measure.is_sliced else []) + measure.key_columns + measure.aggregates | list) | join(', ') }}
{%- endmacro %}


{# Adds the records of one day, which the call block selects, to every layer and span up to a day. #}
{% macro store_day(measure) %}
    {%- set spans = measure.spans | select('le', 1440) | sort -%}
    {%- set keys = measure.key_columns -%}
    {%- set sums = tallymark.aggregated(measure, narrow=true) -%}
    {%- set values = (keys + [measure.time] + measure.aggregates | list) | join(', ') -%}
    {%- set layers = [('total', [])] + ([('dimensions', measure.dimensions), ('attribute', ['name', 'value'])] if measure.is_sliced else []) -%}
    with records as materialized (
        {{ caller() }}
    ),

    {# An attribute with many values would make a layer as large as the records. #}
    names as materialized (
        {%- if measure.is_sliced %}
        select
            key as name,
            key = any({{ tallymark.text_array(measure.always_sliced) }}) or (
                key <> all(_crowded) and count(distinct value) <= {{ tallymark.get_var('few_values') }}
                and row_number() over (order by count(distinct value), key) <= 16
            ) as is_sliced
        from (select attributes from records group by attributes, {{ tallymark.by_hashing() }}) as kinds, jsonb_each_text(attributes)
        group by key
        {%- else %}
        select null::text as name, true as is_sliced where false
        {%- endif %}
    ),

    {%- if measure.is_sliced %}

    by_attribute as (
        select name collate "C" as name, (attributes ->> name) collate "C" as value, records.*
        from names cross join records where is_sliced
    ),
    {%- endif %}

    {%- for layer, columns in layers %}
    {%- set its_spans = spans if layer == 'total' else spans | select('ge', measure.shortest_sliced) | list %}
    {%- for span in its_spans %}
    {%- set start = 'lower(_day)' if span == 1440 else "date_bin('" ~ span ~ " minutes', " ~ measure.time ~ ', lower(_day))' %}
    {%- set grouped = columns + keys %}

    {{ layer }}_{{ span }} as materialized (
        select {{ (grouped + [start ~ ' as ' ~ measure.time]) | join(', ') }}, {{ sums }}
        from {{ layer ~ '_' ~ loop.previtem if not loop.first else 'by_attribute' if layer == 'attribute' else 'records' }}
        group by {{ (grouped + [start]) | join(', ') }}, {{ tallymark.by_hashing() }}
    ),

    stored_{{ layer }}_{{ span }} as (
        insert into {{ measure.rollup }} (
            workspace, span, layer, sliced, attributes, {{ columns | join(', ') ~ ', ' if layer == 'dimensions' }}{{ values }}
        )
        select
            _workspace, {{ span }},
            {%- if layer == 'attribute' %} 'attr.' || name, '{}', jsonb_build_object(name, value),
            {%- elif layer == 'dimensions' %} 'dimensions', '{}', null, {{ columns | join(', ') }},
            {%- else %} 'total', array(select name from names where is_sliced order by name), null,
            {%- endif %} {{ values }}
        from {{ layer }}_{{ span }}
        order by {{ 'name, ' if layer == 'attribute' }}{{ measure.time }}
    ),
    {%- endfor %}
    {%- endfor %}

    known as (
        select * from names
        union select unnest(_sliced), true
        union select unnest(_crowded), false
    )

    select array(select name from known where is_sliced), array(select name from known where not is_sliced)
    into _sliced, _crowded
{%- endmacro %}
