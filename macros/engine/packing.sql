{# Storing a measure's rows as blocks. docs/architecture.md describes the tables. #}

{# Runs after each measure model: makes its table of blocks, empty, and the functions that read and store it. #}
{% macro create_rollup(name=none) %}
    {% if execute %}
        {% set measure = tallymark.describe_measure(name or model.name) %}
        {% if measure.by_check and 'procedure_id' in tallymark.columns_of(this) %}
            {{ exceptions.raise_compiler_error(model.name ~ ' has a procedure_id: name it among the `keys` in its YAML') }}
        {% elif measure.by_check and tallymark.describe_measure(measure.by_check).has_rollup %}
            {% do tallymark.create_rollup(measure.by_check) %}
        {% endif %}
        {% set topics = tallymark.topics_of(measure) if tallymark.get_var('rollups') and not tallymark.changes_unlogged(this) else none %}
        {% set is_stored = topics is not none
            and not measure.columns.values() | selectattr('aggregate', 'eq', 'sum') | rejectattr('is_count') | rejectattr('type', 'in', ['numeric', 'decimal']) | list %}
        {% set view = tallymark.measure_rows(measure.name, this.include(database=false), '_workspace') %}
        {% call tallymark.run_statements() %}
            set local citus.multi_shard_modify_mode = sequential;
            drop table if exists {{ measure.blocks }} cascade;
            create table {{ measure.blocks }} with (toast_tuple_target = 8160) as
            {{ tallymark.as_blocks(measure, 'select *, 0 as row_record from ' ~ tallymark.measure_rows(measure.name, this, "''") ~ ' as typed', "''", 0) }}
            select * from blocks with no data;

            {# Reading these compressed takes longer than the rest of an answer. #}
            alter table {{ measure.blocks }} alter row_slots set storage external
            {%- for name in measure.sums %}, alter {{ name }}_bits set storage external, alter {{ name }}_weights set storage main{% endfor %}
            {%- for name, column in measure.columns.items() if column.is_instant %}, alter {{ name }}_values set storage external{% endfor %};
            create index on {{ measure.blocks }} (workspace, stretch, is_timeline, bits_before);

            delete from {{ measure.schema }}.rollup_state where measure = '{{ measure.name }}';
            delete from {{ measure.schema }}.stored_measures where measure = '{{ measure.name }}';

            {{ tallymark.create_live_function(measure, view) if not tallymark.is_distributed() }}

            {% if is_stored %}
            insert into {{ measure.schema }}.stored_measures values (
                '{{ measure.name }}', '{{ measure.time }}', {{ tallymark.text_array(measure.dimensions) }}, {{ tallymark.text_array(topics) }},
                {{ tallymark.text_array(topics | reject('in', tallymark.topics_of(measure, through_lookups=false)) | list) }},
                {{ not measure.extremes }}
            );

            {# Stores the measure's rows at some times. `_ids` are their sessions or calls, in the order of the labels.
               Returns the place among those of each bit that a label's bitmaps are to have. #}
            create or replace function {{ measure.schema }}.pack_{{ measure.name }}(
                _workspace text, _stretch bigint, _times tstzmultirange, _ids text[], out _records int[]
            ) language plpgsql as $$
            begin
                {%- set rows %}
                select * from ({{ tallymark.rows_during(view, measure.time, '_times') }} offset 0) as found
                {#- Grouped, so that the planner knows them to be unique, and hashes them and not the rows. #}
                inner join (
                    select {{ measure.id }}, min(place) as row_record
                    from (select unnest(_ids) collate "C" as {{ measure.id }}, generate_series(1, cardinality(_ids)) as place) as each_one
                    group by {{ measure.id }}
                ) as ids using ({{ measure.id }})
                {%- endset %}
                {{ tallymark.as_blocks(measure, rows, '_workspace', '_stretch') }},
                stored as (insert into {{ measure.blocks }} select * from blocks)
                select array(select row_records[generate_series(1, bits)] from lineups) into _records;
            end
            $$;
            {% endif %}
        {% endcall %}
        {% do tallymark.distribute(measure.blocks) %}
    {% endif %}
{% endmacro %}


{# A `with` that ends in `blocks`. A block is the rows of one combination of keys, in time order: their totals, their
   sums as bitmaps, and as arrays what bitmaps cannot answer. #}
{% macro as_blocks(measure, rows, workspace, stretch) -%}
    {%- set keys = measure.key_columns -%}
    {%- set listed = measure.columns | reject('in', [] if measure.keeps_records else measure.sums) | list -%}
    {%- set plain = ['is_timeline'] + keys + measure.aggregates | list + ['row_slots'] -%}
    with records as (
        select
            false as is_timeline, row_record, {{ tallymark.short_slot(measure.time) }} as row_slot
            {%- for name in keys + measure.columns | list %}, {{ name }}{% endfor %}
        from ({{ rows }}) as found
        order by {{ measure.time }}
    ),

    grouped as (
        select
            {%- for name, column in measure.aggregates.items() %}
            {{ tallymark.aggregated(column, name) }} as {{ name }},
            {%- endfor %}
            {%- for name in measure.sums %}
            {{ measure.schema }}.as_bitmaps(array_agg({{ name }}::{{ 'bigint' if measure.columns[name].is_count else 'numeric' }})) as {{ name }}_bitmaps,
            {%- endfor %}
            {%- for name in listed %}{% set column = measure.columns[name] %}
            {%- if column.is_instant %}
            string_agg(int4send((date_part('minute', {{ name }} at time zone 'utc')::int % 15 * 60000000 + date_part('microseconds', {{ name }})::int)), null)
            {%- else %}
            array_agg({{ name }}::{{ column.type }}){{ ' filter (where not is_timeline)' if name in measure.sums }}
            {%- endif %} as {{ name }}_values,
            {%- endfor %}
            {{ (keys + ['is_timeline']) | join(', ') }}, array_agg(row_slot) as row_slots, array_agg(row_record) as row_records
        from (
            select * from records
            {%- if measure.keeps_records %}
            -- Each slot's totals, over all keys: a few bits answer for days or weeks in any zone, if nothing is filtered.
            union all (
                select
                    true, null, row_slot
                    {%- for name in keys + measure.columns | list %},
                    {{ tallymark.aggregated(measure.aggregates[name], name) if name in measure.aggregates else 'null' }}
                    {%- endfor %}
                from records group by row_slot order by row_slot
            )
            {%- endif %}
        ) as layers
        group by {{ (keys + ['is_timeline', tallymark.by_hashing()]) | join(', ') }}
    ),

    packed as materialized (
        select
            {%- for name in measure.sums %} ({{ name }}_bitmaps).weights as {{ name }}_weights, ({{ name }}_bitmaps).bits as {{ name }}_bits,{% endfor %}
            {{ plain | join(', ') }}, {% for name in listed %}{{ name }}_values, {% endfor %}row_records, row_number() over () as block
        from grouped
    ),

    -- Blocks of the same records, such as those of one procedure's rules, share their place in the labels' bitmaps, and their times.
    lineups as materialized (
        select *, (sum(bits) over (rows unbounded preceding) - bits)::int as bits_before
        from (
            select row_records, {{ tallymark.bitmap_length('row_records') }} as bits, min(block) as first_block from packed where not is_timeline
            group by row_records, {{ tallymark.by_hashing() }}
        ) as distinct_lineups
    ),

    blocks as (
        select
            {{ workspace }}::text collate "C" as workspace, {{ stretch }}::bigint as stretch, bits_before, cardinality(row_slots) as row_count,
            {%- for name in listed %}
            case when {{ 'block = coalesce(first_block, block)' if measure.columns[name].is_instant else 'true' }} then {{ name }}_values end as {{ name }}_values,
            {%- endfor %}
            {{ plain | join(', ') }}{% for name in measure.sums %}, {{ name }}_weights, {{ name }}_bits{% endfor %}{{ ', row_records' if measure.keeps_records }}
            {%- for name in measure.extremes %},
            array(
                select place::int from unnest({{ name }}_values) with ordinality as each_row (value, place)
                where value is not null order by value {{ 'desc' if measure.columns[name].aggregate == 'max' }}
            ) as {{ name }}_order
            {%- endfor %}
        from packed
        left join lineups using (row_records)
    )
{%- endmacro %}
