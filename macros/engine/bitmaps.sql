{# A column of numbers as bitmaps: one for each binary digit, with a bit for each row. They are stored end to end, each
   with its weight. The sum of any rows is then each bitmap's count of those rows' bits, times its weight. #}

{% macro bitmap_functions() %}
    {% set own = tallymark.engine_schema() %}
    create or replace aggregate {{ own }}.end_to_end(varbit) (sfunc = bitcat, stype = varbit);

    {# `sum` would keep each group's total as a decimal. #}
    create or replace aggregate {{ own }}.whole_sum(bigint) (sfunc = int8pl, combinefunc = int8pl, stype = bigint, initcond = 0);

    {# Setting bits one by one is slow. So every 16th number goes into one of 16 long strings, 15 digits at a time,
       from which a few shifts take one digit of all the numbers. A bitmap's length is a multiple of 16. #}
    create or replace function {{ own }}.binary_digits(numbers bigint[], at_least int = 1) returns table (place int, bits varbit)
    language plpgsql immutable strict as $$
    declare
        length constant int := {{ tallymark.bitmap_length('numbers') }};
        lowest constant varbit := 'x' || repeat('0001', length / 16);
        used constant bigint := (select coalesce(bit_or(number), 0) from (select unnest(numbers) as number) as each_one) | (1::bigint << at_least - 1);
    begin
        for low in 0..63 by 15 loop
            exit when used >> low = 0;
            return query
                select low + digit, bit_or((string >> digit & lowest) << 15 - turn)::varbit
                from (
                    select turn & 15 as turn, {{ tallymark.padded(
                        "'x' || encode(string_agg(int2send((coalesce(number, 0) >> low & 32767)::smallint), null), 'hex')", 'length'
                    ) }} as string
                    from (select unnest(numbers) as number, generate_series(0, cardinality(numbers) - 1) as turn) as each_one
                    group by turn & 15, {{ tallymark.by_hashing() }}
                ) as strings
                cross join generate_series(0, least(14, 63 - low)) as digit
                where used >> low + digit <> 0
                group by digit
                order by digit;
        end loop;
    end
    $$;

    {# Zeros and ones are one bitmap, with no weights. Only zeros are none. #}
    create or replace function {{ own }}.as_bitmaps(numbers bigint[], out weights bigint[], out bits varbit)
    language plpgsql immutable as $$
    begin
        if not numbers <@ '{0,1}' then
            select array_agg(weight), {{ own }}.end_to_end(digit) into weights, bits from (
                select sum(1::bigint << place) as weight, digits.bits as digit from {{ own }}.binary_digits(numbers) as digits
                where bit_count(digits.bits) > 0 group by digit
            ) as distinct_digits;
        elsif 1 = any(numbers) then
            bits := {{ tallymark.padded("array_to_string(numbers, '')", tallymark.bitmap_length('numbers')) }};
        end if;
    end
    $$;

    {# Exact at any size: as whole numbers of 18 decimal digits each. The bitmap of weight 0 tells 0 from null. #}
    create or replace function {{ own }}.as_bitmaps(numbers numeric[], out weights numeric[], out bits varbit)
    language plpgsql immutable as $$
    declare
        places int;
        largest numeric;
        unit numeric;
        part record;
    begin
        select max(min_scale(number)), max(abs(number)), ({{ own }}.as_bitmaps(array_agg((number = 0 is true)::int::bigint))).bits
        into places, largest, bits from (select unnest(numbers) as number) as each_one;
        weights := case when bits is not null then '{0}' end;
        unit := '1e-' || places;
        while unit <= largest loop
            part := {{ own }}.as_bitmaps(case when largest < unit * 1e18 and unit = ('1e-' || places)::numeric
                then array(select (unnest(numbers) * (select ('1e' || places)::numeric))::bigint)
                else array(select mod(div(unnest(numbers), unit), 1e18)::bigint)
            end);
            if part.bits is not null then
                weights := weights || array(select unnest(coalesce(part.weights, '{1}')) * unit);
                bits := coalesce(bits, '') || part.bits;
            end if;
            unit := trim_scale(unit * 1e18);
        end loop;
    end
    $$;

    {# The sum of the rows that are set in `mask`, which begins at the row `start`. #}
    create or replace function {{ own }}.masked_sum(bits varbit, weights anyarray, start int, mask varbit, out total anyelement)
    language plpgsql immutable strict as $$
    declare
        step constant int := length(bits) / cardinality(weights);
        size constant int := length(mask);
        weight total%type;
        found bigint;
    begin
        foreach weight in array weights loop
            found := bit_count(substring(bits from start for size) & mask);
            start := start + step;
            continue when found = 0;
            total := coalesce(total + weight * found, weight * found);
        end loop;
    end
    $$;

    {# The planner puts this inline, and only for the columns that are used. #}
    create or replace function {{ own }}.sum_under(mask varbit, start int, bits varbit, weights anyarray) returns anyelement
    language sql immutable as $$
        select case when weights is null then bit_count(substring(bits from start for length(mask)) & mask)
            else {{ own }}.masked_sum(bits, weights, start, mask) end
    $$;

    {# A mask split by a label's binary digits: a part for each code that any of its rows has. #}
    create or replace function {{ own }}.by_code(whole varbit, bits varbit, digits int, start int) returns table (code int, mask varbit)
    language plpgsql immutable rows 1 as $$
    declare
        codes int[] := '{0}';
        masks varbit[] := array[whole];
        digit varbit;
    begin
        for place in 0..coalesce(digits, 0) - 1 loop
            digit := substring(bits from place * (length(bits) / digits) + start for length(whole));
            continue when bit_count(digit) = 0;
            for part in 1..cardinality(codes) loop
                mask := masks[part] & digit;
                if mask = masks[part] then
                    codes[part] := codes[part] + (1 << place);
                elsif bit_count(mask) > 0 then
                    masks[part] := masks[part] # mask;
                    masks := array_append(masks, mask);
                    codes := array_append(codes, codes[part] + (1 << place));
                end if;
            end loop;
        end loop;
        for part in 1..cardinality(codes) loop
            code := codes[part];
            mask := masks[part];
            return next;
        end loop;
    end
    $$;

    create or replace function {{ own }}.last_one(mask varbit) returns int language plpgsql immutable strict as $$
    declare
        -- Four bytes of length come first.
        before constant int := 8 * (length(rtrim(varbit_send(mask), decode('00', 'hex'))) - 5);
    begin
        return before + length(rtrim(substring(mask from before + 1 for 8)::text, '0'));
    end
    $$;
{% endmacro %}


{% macro bitmap_length(rows) -%}
    (cardinality({{ rows }}) + 15) / 16 * 16
{%- endmacro %}


{% macro padded(bits, length) -%}
    pg_catalog."bit"(({{ bits }})::varbit, {{ length }}, true)::varbit
{%- endmacro %}


{% macro ones(length) -%}
    pg_catalog."bit"(-1, {{ length }})
{%- endmacro %}
