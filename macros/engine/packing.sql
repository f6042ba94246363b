{# Storing the measures' rows for one stretch of time. docs/architecture.md describes the tables. #}

{# Runs after each measure model: makes its table of blocks, empty, and the functions that read and store it. #}
{% macro create_rollup(name=none) %}
    {% if execute %}
        {% set measure = tallymark.describe_measure(name or model.name) %}
        {% if measure.by_check and tallymark.has_column(this, 'procedure_id') %}
            {{ exceptions.raise_compiler_error(model.name ~ ' has a procedure_id: name it among the `keys` in its YAML') }}
        {% elif measure.by_check and tallymark.describe_measure(measure.by_check).has_rollup %}
            {% do tallymark.create_rollup(measure.by_check) %}
        {% endif %}
        {% set topics = tallymark.topics_of(measure) if tallymark.get_var('rollups') and not tallymark.changes_unlogged(this) else none %}
        {% set table %}
            create table {{ measure.blocks }} with (toast_tuple_target = 8160) as
            select workspace, 0::bigint as stretch, false as is_timeline, {{ tallymark.block_columns(measure) }}
            from (select *, 0 as row_place, 0::smallint as row_slot, 0 as row_record{{ ', null::text collate "C" as procedure_id' if name }} from {{ this }}) as typed
            group by {{ (['workspace'] + measure.key_columns) | join(', ') }}
            with no data
        {% endset %}
        {% set uncompressed %}
            alter table {{ measure.blocks }} alter row_slots set storage external
            {%- for name, column in measure.columns.items() if column.aggregate in ('earliest', 'latest') %},
                alter {{ name }}_values set storage external
            {%- endfor %}
        {% endset %}
        {% for statement in [
            'set local citus.multi_shard_modify_mode = sequential',
            'drop table if exists ' ~ measure.blocks ~ ' cascade',
            table,
            uncompressed,
            'create index on ' ~ measure.blocks ~ ' (workspace, stretch, is_timeline)',
            'delete from ' ~ tallymark.engine_relation('rollup_state') ~ " where measure = '" ~ measure.name ~ "'",
            'delete from ' ~ tallymark.engine_relation('stored_measures') ~ " where measure = '" ~ measure.name ~ "'",
        ] %}
            {% do run_query(statement) %}
        {% endfor %}
        {% do tallymark.distribute_by_workspace(measure.blocks) %}
        {% if not tallymark.is_distributed() %}
            {% do run_query(tallymark.create_live_function(measure, tallymark.measure_rows(measure.name, this.include(database=false), '_workspace'))) %}
        {% endif %}
        {% set types = measure.columns.values() | selectattr('aggregate', 'eq', 'sum') | rejectattr('is_count') | map(attribute='type') %}
        {% if topics is not none and not types | reject('in', ['numeric', 'decimal']) | list %}
            {% set registered %}
                insert into {{ tallymark.engine_relation('stored_measures') }} values (
                    '{{ measure.name }}', '{{ measure.time }}', {{ tallymark.text_array(measure.dimensions) }},
                    {{ tallymark.text_array(topics) }},
                    {{ tallymark.text_array(topics | reject('in', tallymark.topics_of(measure, through_lookups=false)) | list) }},
                    {{ not measure.columns.values() | selectattr('aggregate', 'in', ['min', 'max']) | list }}
                )
            {% endset %}
            {% do run_query(registered) %}
            {% do run_query(tallymark.create_packing(measure)) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A block is the rows of one combination of keys, in time order: where they lie in the bitmaps, their totals, and as
   arrays what bitmaps cannot answer. #}
{% macro block_columns(measure) -%}
    {% for key in measure.key_columns %}{{ key }}, {% endfor %}
    min(row_place) as rows_before, count(*)::int as row_count
    {%- for name, column in measure.aggregates.items() %},
    {{ column.function }}({{ name }}){{ '::bigint' if column.is_count }} as {{ name }}
    {%- endfor %},
    array_agg(row_slot) as row_slots
    {%- for name, column in measure.columns.items() if measure.keeps_records or column.aggregate != 'sum' %},
    {%- if column.aggregate in ('earliest', 'latest') %}
    string_agg(int4send((date_part('minute', {{ name }} at time zone 'utc')::int % 15 * 60000000 + date_part('microseconds', {{ name }})::int)), null)
    {%- else %}
    array_agg({{ name }}::{{ column.type }})
    {%- endif %} as {{ name }}_values
    {%- endfor %}
    {{- ', array_agg(row_record) as row_records' if measure.keeps_records }}
{%- endmacro %}


{# pack_NAME stores a measure's rows at some times. `_ids` are their sessions or calls, in the order of the labels.
   Returns each row's place among those. #}
{% macro create_packing(measure) %}
    {%- set keys = measure.key_columns -%}
    {%- set layers = ['sorted', 'timeline'] if measure.keeps_records else ['sorted'] -%}
    create or replace function {{ tallymark.engine_relation('pack_' ~ measure.name) }}(
        _workspace text, _stretch bigint, _times tstzmultirange, _ids text[], out _records int[]
    ) language plpgsql as $$
    begin
        with sorted as materialized (
            select
                row_number() over (order by {{ (keys + ['row_record']) | join(', ') }})::int - 1 as row_place,
                {{ tallymark.short_slot(measure.time) }} as row_slot,
                {{ (['row_record'] + keys + measure.columns | list) | join(', ') }}
            from ({{ tallymark.rows_during(tallymark.measure_rows(measure.name, this.include(database=false), '_workspace'), measure.time, '_times') }}) as found
            inner join (
                select unnest(_ids) collate "C" as {{ measure.id }}, generate_series(1, cardinality(_ids)) as row_record
            ) as ids using ({{ measure.id }})
        ),

        {%- if measure.keeps_records %}
        -- Each slot's totals, over all keys: a few bits answer for days or weeks in any zone, if nothing is filtered.
        timeline as materialized (
            select
                row_number() over (order by row_slot)::int - 1 as row_place, row_slot, 0 as row_record
                {%- for name in keys + measure.columns | list %},
                {{ measure.aggregates[name].function ~ '(' ~ name ~ ')' if name in measure.aggregates
                    else '(select ' ~ name ~ ' from sorted limit 0)' }} as {{ name }}
                {%- endfor %}
            from sorted
            group by row_slot
        ),
        {%- endif %}

        {%- for layer in layers %}
        {{ layer }}_blocks as (
            insert into {{ measure.blocks }}
            select _workspace, _stretch, {{ layer == 'timeline' }}, {{ tallymark.block_columns(measure) }}
            from {{ layer }}
            group by {{ (keys + [tallymark.by_hashing()]) | join(', ') }}
        ),

        {{ layer }}_bitmaps as (
            insert into {{ tallymark.engine_relation('rollup_bitmaps') }}
            select
                _workspace, _stretch, '{{ measure.name }}', {{ layer == 'timeline' }}, name, null,
                nullif(array_agg(weight), '{1}'), {{ tallymark.engine_relation('end_to_end') }}(bits)
            from (
                select name, sum(weight) as weight, bits
                from (
                    select
                        {%- for name in measure.sums %}
                        array_agg({{ 'coalesce(' ~ name ~ ', 0)::bigint' if measure.columns[name].is_count else name ~ '::numeric' }}) as {{ name }},
                        {%- endfor %}
                        count(*)
                    from {{ layer }}
                ) as arrays
                cross join lateral (
                    select null::text as name, null::numeric as weight, null::varbit as bits where false
                    {%- for name in measure.sums %}
                    union all select '{{ name }}', * from {{ tallymark.engine_relation('weighted_bitmaps') }}(arrays.{{ name }})
                    {%- endfor %}
                ) as bitmaps
                where bit_count(bits) > 0
                group by name, bits
            ) as distinct_bitmaps
            group by name
        ){{ ',' if not loop.last }}
        {%- endfor %}

        select array_agg(row_record) into _records from sorted;
    end
    $$
{% endmacro %}


{% macro packing_functions() %}
    {% set own = tallymark.engine_schema() %}
    {% set encoded %}
        {# A code for each text, 0 for null, and the texts by their codes. Up to eight have a binary digit each, so that a
           filter reads one bitmap. #}
        function {{ own }}.encoded(texts text[], out size int, out digits int, out "values" text[], out codes int[])
        language plpgsql immutable as $$
        declare
            found constant text[] := array(
                select value from (select unnest(texts) as value) as each_one
                where value is not null
                group by value, {{ tallymark.by_hashing() }}
            );
            by_text jsonb;
        begin
            size := cardinality(found);
            for place in 1..size loop
                "values"[case when size > 8 then place else 1 << place - 1 end] := found[place];
            end loop;
            digits := length(ltrim(cardinality("values")::bit(32)::text, '0'));
            by_text := (select jsonb_object_agg(value, code) from unnest("values") with ordinality as coded (value, code) where value is not null);
            codes := array(select coalesce((by_text -> value)::int, 0) from (select unnest(texts) as value) as each_one);
        end
        $$
    {% endset %}
    {% set with_codes %}
        function {{ own }}.with_codes(words bigint[], codes int[], shift int) returns bigint[] language plpgsql immutable as $$
        begin
            return array(select coalesce(word, 0) | (code::bigint << shift) from (select unnest(words) as word, unnest(codes) as code) as each_one);
        end
        $$
    {% endset %}
    {% set side_by_side = 'aggregate ' ~ own ~ '.codes_side_by_side(int[], int) (sfunc = ' ~ own ~ '.with_codes, stype = bigint[])' %}
    {% set store_stretch %}
        {# Stores the labels of the sessions or calls at some times, and then these measures. Null if there are none. #}
        function {{ own }}.store_stretch(
            _workspace text, _time text, _measures text[], _times tstzmultirange, _during tstzmultirange, _sign int
        ) returns bigint language plpgsql as $$
        declare
            _stretch constant bigint := nextval('{{ own }}.stretch_numbers');
            _ids text[];
            _extent tstzrange;
            _left_out text[];
            _measure record;
            _words bigint[];
            _records int[];
        begin
            {%- for time in ['started_at', 'called_at'] %}
            {%- set records = tallymark.records_timed_by(time) %}
            if _time = '{{ time }}' then
                with arrays as materialized (
                    select
                        {%- for name in [records.id, 'attributes'] + records.dimensions %}
                        array_agg({{ name }}) as {{ name }},
                        {%- endfor %}
                        {{ tallymark.slot_of('min(' ~ time ~ ')') }} as first_slot,
                        {{ tallymark.slot_of('max(' ~ time ~ ')') }} as last_slot
                    from (
                        {{ tallymark.rows_during(tallymark.of_workspace(tallymark.own_view(records.model), '_workspace'), time, '_times') }}
                        order by {{ time }}
                    ) as records
                ),

                names as materialized (
                    select name, row_number() over (order by count(*) desc, name) <= 64 as is_stored
                    from (select jsonb_object_keys(unnest(attributes)) as name from arrays) as named
                    group by name, {{ tallymark.by_hashing() }}
                ),

                stored as (
                    insert into {{ own }}.rollup_labels
                    select _workspace, _stretch, name, sum(digits) over (order by name) - digits, encoded.*
                    from (
                        {%- for name in records.dimensions %}
                        select '{{ name }}' as name, {{ name }}::text[] collate "C" as texts from arrays union all
                        {%- endfor %}
                        select 'attr.' || name, array(select unnest(attributes) ->> name) from arrays, names where is_stored
                    ) as labels
                    cross join {{ own }}.encoded(texts) as encoded
                    where encoded.values is not null
                )

                select
                    {{ records.id }},
                    {{ tallymark.slot_range('first_slot', 'last_slot - first_slot + 1') }},
                    array(select 'attr.' || name from names where not is_stored)
                into _ids, _extent, _left_out
                from arrays;
            end if;
            {%- endfor %}
            if _ids is null then
                return null;
            end if;
            insert into {{ own }}.rollup_stretches (workspace, stretch, time, during, extent, sign, left_out)
            values (_workspace, _stretch, _time, _during, _extent, _sign, _left_out);
            -- A record's codes are put side by side in a few words, which are much quicker to turn into bitmaps than each alone.
            _words := array(
                select {{ own }}.codes_side_by_side(codes, first_digit % 40) from {{ own }}.rollup_labels
                where workspace = _workspace and stretch = _stretch
                group by first_digit / 40 order by first_digit / 40
            );
            for _measure in select * from {{ own }}.stored_measures where measure = any(_measures) loop
                execute format('select {{ own }}.%I($1, $2, $3, $4)', 'pack_' || _measure.measure)
                into _records using _workspace, _stretch, _times, _ids;
                continue when _records is null;
                with labels as (
                    select name, first_digit / 40 as word, first_digit % 40 as shift, digits from {{ own }}.rollup_labels
                    where workspace = _workspace and stretch = _stretch and (name like 'attr.%' or name = any(_measure.dimensions))
                ),
                bitmaps as materialized (
                    select word, place, bits
                    from (select word, max(shift + digits) as digits from labels group by word) as words
                    cross join {{ own }}.binary_digits(array(select _words[word + 1][unnest(_records)]), digits)
                )
                insert into {{ own }}.rollup_bitmaps
                select _workspace, _stretch, _measure.measure, false, name, place - shift, null, bits
                from bitmaps inner join labels using (word)
                where place between shift and shift + digits - 1;
            end loop;
            return _stretch;
        end
        $$
    {% endset %}
    {{ return([encoded, with_codes, side_by_side, store_stretch]) }}
{% endmacro %}


{# A model's view by name, for a function that is created before the model is. #}
{% macro own_view(name) -%}
    {{ tallymark.engine_relation(adapter.quote(name)) }}
{%- endmacro %}
