-- Numbers and labels of kinds that the worked workspace lacks come back from their bitmaps as they went in.
{% set own = engine_schema() %}

with made_up as (
    select
        place,
        place % 3 <> 1 and place between 9 and 37 as is_wanted,
        whole.*,
        decimals.*
    from generate_series(1, 40) as place
    cross join lateral (
        select
            (place % 2)::bigint as flag,
            nullif(place * place - 400, 41)::bigint as signed,
            1::bigint << place + 15 as large
    ) as whole
    cross join lateral (
        select
            (place - 21) * 0.125 as short,
            (place - 30) * 1234567890123456789012.000000000000000000003 as long,
            place * 0.1234567890123456789 as just_too_long,
            case when place > 37 then 1.5 when place = 12 then 0 end as only_a_zero,
            case when place > 37 then 0 end::numeric as only_nulls
    ) as decimals
),

mask as (
    select string_agg(is_wanted::int::text, '' order by place)::varbit as mask from made_up
    where place > 8
),

sums as (
    {%- for name in ['flag', 'signed', 'large', 'short', 'long', 'just_too_long', 'only_a_zero', 'only_nulls'] %}
    select '{{ name }}' as name, expected::text, {{ own }}.sum_under(mask, 9, bits, weights) as found
    from (select sum({{ name }}) filter (where is_wanted) as expected, array_agg({{ name }} order by place) as numbers from made_up) as given
    cross join {{ own }}.as_bitmaps(numbers)
    cross join mask
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

-- Up to eight values have a binary digit each, and more are numbered.
labels as (
    select kinds, place, is_wanted, nullif(place % (kinds + 1), 0)::text as value
    from made_up cross join unnest('{1,8,9,19}'::int[]) as kinds
),

counted as (
    select kinds, encoded.values[parts.code] as value, bit_count(parts.mask) as records
    from (select kinds, array_agg(value order by place) as texts from labels group by kinds) as given
    cross join {{ own }}.encoded(texts) as encoded
    cross join lateral (
        select {{ own }}.end_to_end(bits order by place) as bits from {{ own }}.binary_digits(encoded.codes::bigint[], encoded.digits)
    ) as stored
    cross join mask as wanted
    cross join {{ own }}.by_code(wanted.mask, stored.bits, encoded.digits, 9) as parts
),

grouped as (
    select kinds, value, count(*) as records from labels
    where is_wanted
    group by kinds, value
)

select name, expected, found::text from sums
where found is distinct from expected::numeric
union all
select only_in, kinds || ' values', value from ({{ differences('counted', 'grouped') }}) as differing
union all
select 'last one', place::text, found::text
from generate_series(1, 20) as place
cross join {{ own }}.last_one(rpad(repeat('1', place), 20, '0')::varbit) as found
where found is distinct from place
