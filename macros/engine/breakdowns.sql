{# The rows of several measures as one relation, each with nulls for the others' columns. `selects` gives each
   measure's name and its rows, or none; `shared` names the columns that all have. #}
{% macro side_by_side(selects, shared) %}
    {%- for name, rows in selects.items() if rows %}
    select {{ shared }}
        {%- for other in selects if execute %}
        {%- for column, described in tallymark.describe_measure(other).columns.items() if described.aggregate == 'sum' %}
        , {{ column if other == name else 'null::' ~ described.type ~ ' as ' ~ column }}
        {%- endfor %}
        {%- endfor %}
    from {{ rows }} as {{ name }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{# A measure summed by the request's `by` and `then_by`, in the window and the prior one. #}
{% macro by_asked_keys(name, by=[], columns=none, ignoring=[]) -%}
    ({{ tallymark.summed(name, by, periods=ref('tallymark', 'breakdown_periods'), ignoring=ignoring, parts='breakdown', columns=columns or tallymark.summed_columns(name)) }})
{%- endmacro %}


{# The keys of a breakdown, other than times, each with its place; or 0 if the answer will not show it. A key with no size
   in either period is left out. A page in the usual order needs no later keys but the last, whose place is their number. #}
{% macro ranked_keys(rows, size, is_listed) %}
    select key_1, key_2, case
        when place <= {{ tallymark.param('limit') }}::bigint + coalesce({{ tallymark.param('offset') }}, 0) or {{ tallymark.param('order') }} is not null
            or {{ tallymark.is_paged() }} and ({{ tallymark.is_by_time() }} or place = count(*) over ()) then place
        else 0
    end as place
    from (
        select
            key_1, key_2,
            row_number() over (order by coalesce(sum({{ size }}) filter (where period = 'current'), 0) desc, key_1 asc, key_2 asc) as place
        from {{ rows }}
        where {{ tallymark.param('by') }} is not null and (period = 'current' or not {{ tallymark.is_by_time() }})
        group by key_1, key_2
        having bool_or({{ is_listed }}) or {{ tallymark.is_only_by_time() }}
    ) as ranked
{% endmacro %}


{# Rows added up by the aggregates `sums` and the further columns `by`: under the `part` "total", and for each bucket
   under their key as an object, or "others" if that is not shown. `part_number` is quicker to sort by. #}
{% macro in_parts(rows, ranked_keys, sums, by=[]) %}
    select
        case number when -1 then '"total"' when 0 then '"others"' else {{ tallymark.key_object('key_1', 'key_2') }} end as part,
        greatest(number, 0) as place,
        case when number > 0 then number * 1000000 + coalesce(
            greatest({{ tallymark.time_key(tallymark.param('by')) }}, {{ tallymark.time_key(tallymark.param('then_by')) }}) - date '1970-01-01', 0
        ) else number end as part_number,
        keyed.*
    from (
        select
            period, bucket, case grouping(ranked.place) when 0 then ranked.place else -1 end as number,
            min(ranked.key_1) as key_1, min(ranked.key_2) as key_2, {% for column in by %}{{ column }}, {% endfor %}{{ sums }}
        from {{ rows }} as keyed
        left join {{ ranked_keys }} as ranked
            on (coalesce(keyed.key_1, ''), coalesce(keyed.key_2, '')) = (coalesce(ranked.key_1, ''), coalesce(ranked.key_2, ''))
        group by {{ (['period'] + by) | join(', ') }}, rollup ((bucket, ranked.place)), {{ tallymark.by_hashing() }}
    ) as keyed
    where number <= 0 or (number > 0 and (period = 'current' or not {{ tallymark.is_by_time() }}))
{% endmacro %}


{# The measures' sums for each part of a breakdown and period, zeros included. #}
{% macro summed_parts(names, rows, ranked_keys, columns=none) %}
    {%- set sums = tallymark.sums_of(names, columns or tallymark.summed_columns(names)) %}
    with parted as materialized (
        {{ tallymark.in_parts(rows, ranked_keys, sums) }}
    ),

    every_part as (
        select part, place from parted
        union
        select '"total"', 0
        union
        select '"others"', 0 where {{ tallymark.param('by') }} is not null
        union
        select {{ tallymark.key_object('null::text', 'null::text') }}, 1 from {{ ref('tallymark', 'breakdown_periods') }}
        where period = 'current' and {{ tallymark.is_only_by_time() }}
    )

    select period, part, place, min(part_number) as part_number, {{ sums }}
    from every_part
    cross join (values ('current'), ('prior')) as periods (period)
    left join parted using (period, part, place)
    where period = 'current' or part = '"total"' or not {{ tallymark.is_by_time() }}
    group by period, part, place, {{ tallymark.by_hashing() }}
{% endmacro %}


{% macro key_object(key_1, key_2) -%}
    {%- for by, key in [(tallymark.param('by'), key_1), (tallymark.param('then_by'), key_2)] -%}
    case when {{ by }} is null then '{}' else jsonb_build_object({{ by }}, case
        when {{ tallymark.is_time(by) }} then to_jsonb({{ tallymark.time_key(by) }})
        when {{ by }} = 'release' then {{ tallymark.json_release(key) }}::jsonb
        else to_jsonb({{ key }})
    end) end {{ '||' if loop.first }}
    {% endfor -%}
{%- endmacro %}


{% macro time_key(by) -%}
    case when {{ tallymark.is_time(by) }} then date_trunc({{ by }}, bucket::timestamp)::date end
{%- endmacro %}


{% macro is_time(by) -%}
    coalesce({{ by }} in ('day', 'week', 'month'), false)
{%- endmacro %}


{% macro is_by_time() -%}
    ({{ tallymark.is_time(tallymark.param('by')) }} or {{ tallymark.is_time(tallymark.param('then_by')) }})
{%- endmacro %}


{% macro is_only_by_time() -%}
    ({{ tallymark.is_time(tallymark.param('by')) }} and {{ tallymark.is_time("coalesce(" ~ tallymark.param('then_by') ~ ", 'day')") }})
{%- endmacro %}


{# True where only one procedure's checks are counted: under that filter, or in a `part` of a breakdown by procedure. #}
{% macro is_of_one_procedure(part=none) -%}
    ({{ tallymark.param('procedure') }} is not null or
        coalesce('procedure' in ({{ tallymark.param('by') }}, {{ tallymark.param('then_by') }}), false){{ ' and ' ~ part ~ ' <> \'"total"\'' if part }})
{%- endmacro %}


{# A row for each value of every dimension, key and few-valued attribute, as `by` and `value`. It has these columns of a
   measure for the window and as `prior_`: its own, the `whole_`'s and the `rest_`'s. Decimals are cut short, since
   statistics use floats, which a cost with hundreds of zeros would underflow. #}
{% macro by_every_dimension(name, columns, keys) %}
    with parts as materialized (
        select
            parts.*, count(parts.value) over (partition by parts.by) as distinct_values
            {%- for column in columns %},
            trim_scale(trunc(coalesce(sum({{ column }}) filter (where period = 'current'), 0), 40)) as {{ column }},
            trim_scale(trunc(coalesce(sum({{ column }}) filter (where period = 'prior'), 0), 40)) as prior_{{ column }}
            {%- endfor %}
        from ({{ tallymark.summed(name, by=keys, periods=ref('tallymark', 'both_periods'), parts='labels', columns=columns) }}) as sums
        cross join lateral (
            select replace(label, 'version_id', 'version') as by, value where label not like 'attr.%'
            union all select label, value where label is null or (label like 'attr.%' and value is not null)
            {%- for key in keys %}
            union all select '{{ tallymark.breakdown_columns()[key] }}', {{ key }} where label is null
            {%- endfor %}
        ) as parts
        group by parts.by, parts.value
    )

    select
        parts.*, count(*) over () as parts
        {%- for period in ['', 'prior_'] %}{% for column in columns %}{% set name = period ~ column %},
        whole.{{ name }} as whole_{{ name }}, whole.{{ name }} - parts.{{ name }} as rest_{{ name }}
        {%- endfor %}{% endfor %}
    from parts
    cross join parts as whole
    where whole.by is null and parts.by is not null and parts.distinct_values <= {{ tallymark.get_var('mover_values') }}
{% endmacro %}
