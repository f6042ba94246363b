{# Storing a stretch of time: the labels of its sessions or calls, and then each measure's blocks. #}

{% macro stretch_functions() %}
    {% set own = tallymark.engine_schema() %}
    {# A code for each text, 0 for null, and the texts by their codes. Up to eight have a binary digit each, so that a
       filter reads one bitmap. #}
    create or replace function {{ own }}.encoded(texts text[], out size int, out digits int, out "values" text[], out codes int[])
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
    $$;

    create or replace function {{ own }}.with_codes(words bigint[], codes int[], shift int) returns bigint[] language plpgsql immutable as $$
    begin
        return array(select coalesce(word, 0) | (code::bigint << shift) from (select unnest(words) as word, unnest(codes) as code) as each_one);
    end
    $$;

    create or replace aggregate {{ own }}.codes_side_by_side(int[], int) (sfunc = {{ own }}.with_codes, stype = bigint[]);

    {# Stores the labels of the sessions or calls at some times, and then these measures. Null if there are none. #}
    create or replace function {{ own }}.store_stretch(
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
                    {{ tallymark.rows_during(tallymark.of_workspace(own ~ '.' ~ records.model, '_workspace'), time, '_times') }}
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
            continue when _records = '{}';
            with labels as (
                select name, first_digit / 40 as word, first_digit % 40 as shift, digits from {{ own }}.rollup_labels
                where workspace = _workspace and stretch = _stretch and (name like 'attr.%' or name = any(_measure.dimensions))
            ),
            bitmaps as materialized (
                select word, place, bits
                from (select word, max(shift + digits) as digits from labels group by word) as words
                cross join {{ own }}.binary_digits(array(select _words[word + 1][unnest(_records)]), digits)
            )
            insert into {{ own }}.rollup_bitmaps (workspace, stretch, measure, name, digit, bits)
            select _workspace, _stretch, _measure.measure, name, place - shift, bits
            from bitmaps inner join labels using (word)
            where place between shift and shift + digits - 1;
        end loop;
        return _stretch;
    end
    $$;
{% endmacro %}
