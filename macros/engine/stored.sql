{# The stored part of `measured`. A block that is wanted whole gives its totals. Any other sum is counted in the bitmaps,
   under a mask of the wanted rows. Single rows, and groups too many for a mask each, come from a block's arrays. #}

{# For `from`: one of the engine's tables, with a `where` for the request's workspace and perhaps the stretch of the row `of`. #}
{% macro stored_rows(table, of=none) -%}
    {{ tallymark.engine_relation('rollup_' ~ table) }} as stored where workspace = {{ tallymark.param('workspace') }}
    {{- ' and stretch = ' ~ of ~ '.stretch' if of }}
{%- endmacro %}


{% macro from_totals(measure, ask) %}
    select met.period, met.bucket, whole.*
    from met cross join lateral (
        select {{ ask.outputs }} from (
            select
                met.sign * row_count::bigint as net_rows,
                {%- for name in ask.columns %} {{ 'met.sign * ' if name in measure.sums }}{{ name }} as {{ name }},{% endfor %}
                {{ tallymark.keys_and_labels(measure, ask, 'null') }}
            from {{ tallymark.stored_rows(measure.name, 'met') }} and is_timeline = {{ ask.is_timeline }} and {{ ask.of_keys }}
        ) as totals
        where {{ ask.where }}
        offset 0
    ) as whole
    where met.is_whole and not {{ ask.needs_labels }}
{% endmacro %}


{# Each stretch, its blocks, their pieces in time, and then each piece's groups or, `from_arrays`, its rows. A stored value
   with nothing appended is fetched at that point, and not again in the loops within. #}
{% macro from_blocks(measure, ask, each, from_arrays) %}
    {%- set labels = tallymark.stored_rows('labels', 'cut') -%}
    {%- set bitmaps = tallymark.stored_rows('bitmaps', 'cut') ~ " and measure = '" ~ measure.name ~ "'" -%}
    {%- set part = 'part_' ~ ask.groups | length -%}
    select of_blocks.*
    from cut
    cross join {{ tallymark.once(tallymark.filter_mask(ask, labels, bitmaps) ~ ' as mask') }} as filtered
    {%- if ask.is_searched %}
    cross join lateral (
        select name as label from (
            select unnest(null::text || {{ tallymark.text_array(measure.dimensions) }})
            union all select name from {{ labels }} and name like 'attr.%'
        ) as labels (name)
        where (name is null or {{ ask.is_searched }}) and coalesce(bit_count(filtered.mask), 1) > 0
        offset 0
    ) as labels
    {%- endif %}
    {%- for group in ask.groups %}
    left join lateral (
        select to_jsonb("values") as "values", {% if from_arrays %}codes || '{}' as codes{% else %}(
            select {{ tallymark.engine_relation('end_to_end') }}(bits order by digit) from {{ bitmaps }} and name = {{ group.label }}
        ) as bits, digits{% endif %}
        from {{ labels }} and name = {{ group.label }}
        offset 0
    ) as label_{{ loop.index }} on true
    {%- endfor %}
    cross join lateral (
        select {{ 'during' if each == 'slot' else 'period, bucket, ' ~ ask.outputs }} from (
            select
                pieces.period, pieces.bucket, {{ tallymark.slot_range('cut.slot_zero + pieces.slot') ~ ' as during,' if each == 'slot' }}
                cut.sign{{ '::bigint' if from_arrays else ' * bit_count(' ~ part ~ '.mask)' }} as net_rows, {{ 'figure,' if ask.first }}
                {%- for name in ask.columns %}
                {{ 'cut.sign * ' if name in measure.sums }}
                {{- tallymark.of_mask(measure, name, part) if not from_arrays
                    else tallymark.instant_of(name) if measure.columns[name].is_instant else 'each_row.' ~ name ~ '::bigint' * measure.columns[name].is_count }} as {{ name }},
                {%- endfor %}
                {{ tallymark.keys_and_labels(
                    measure, ask, 'label_{0}.values ->> nullif(' ~ ('label_{0}.codes[row_record]' if from_arrays else 'part_{0}.code') ~ ', 0) - 1'
                ) }}
            from (
                select
                    {%- for name in measure.key_columns %} {{ name }},{% endfor %}
                    {%- for name in ask.columns %}
                    {%- if name in measure.sums and not from_arrays %}
                    ({{ name }}_bits || '')::varbit as {{ name }}_bits, {{ name }}_weights,
                    {%- elif measure.columns[name].is_instant %}
                    coalesce({{ name }}_values, (
                        select {{ name }}_values from {{ measure.blocks }} as alike where {{ name }}_values is not null
                            and (workspace, stretch, is_timeline, bits_before) = ({{ tallymark.param('workspace') }}, cut.stretch, false, stored.bits_before)
                    )){{ " || ''" if from_arrays }} as {{ name }}_values,
                    {%- else %}
                    {{ name }}_values || '{}' as {{ name }}_values,
                    {{ "{0}_order || '{{}}' as {0}_order,".format(name) if name in measure.extremes }}
                    {%- endif %}
                    {%- endfor %}
                    {{ tallymark.asked_figure(ask.first.figures, '{}_values::numeric[]') ~ ' as figure_values,' if ask.first }}
                    {{ "row_records || '{}' as row_records," if from_arrays and ask.groups }} bits_before, row_count, row_slots,
                    case when {{ from_arrays }} or not cut.is_whole then row_slots || '{}' end as fetched_slots
                from {{ tallymark.stored_rows(measure.name, 'cut') }} and is_timeline = {{ ask.is_timeline }} and {{ ask.of_keys }}
                    {#- A condition on sums that a whole block fails, each of its slots fails too. #}
                    {{- ' and ' ~ ask.where if not ask.by | select('in', measure.dimensions) | list }}
                offset 0
            ) as stored
            cross join {{ tallymark.pieces_of_block(each) }} as pieces
            {%- if from_arrays %}
            cross join lateral (
                select * from (
                    select
                        {%- for name in (['figure'] if ask.first else ask.columns) if name == 'figure' or not measure.columns[name].is_instant %}
                        unnest({{ name }}_values[pieces.first:pieces.last]) as {{ name }},
                        {%- endfor %}
                        {{ 'unnest(row_records[pieces.first:pieces.last]) as row_record,' if ask.groups }}
                        generate_series(pieces.first, pieces.last) as row_place
                ) as unnested
                where coalesce(get_bit(filtered.mask, bits_before + row_place - 1), 1) = 1
                {{ 'order by ' ~ tallymark.in_asked_order('figure') ~ ', row_place limit ' ~ ask.first.most if ask.first }}
            ) as each_row
            {%- else %}
            {#- Bits are copied, not shifted, from a byte's edge. So a mask begins at one, with zeros up to its piece. #}
            cross join lateral (
                select start, case spare when 0 then mask else mask & ({{ tallymark.ones('size') }} >> spare) end::varbit as mask
                from (select (pieces.first - 1) % 8 as spare) as edge
                cross join lateral (select pieces.first - spare as start, pieces.last - pieces.first + spare + 1 as size) as bytes
                cross join lateral (
                    select coalesce(substring(filtered.mask from bits_before + start for size), {{ tallymark.ones('size') }}) as mask
                ) as unclipped
                where pieces.last >= pieces.first
                offset 0
            ) as part_0
            {%- for group in ask.groups %}
            cross join {{ tallymark.engine_relation('by_code') }}(
                part_{{ loop.index0 }}.mask, label_{{ loop.index }}.bits, label_{{ loop.index }}.digits, bits_before + part_0.start
            ) as part_{{ loop.index }}
            {%- endfor %}
            where bit_count(part_0.mask) > 0
            {%- endif %}
        ) as counted
        where {{ ask.where }} and coalesce(bit_count(filtered.mask), 1) > 0
        offset 0
    ) as of_blocks
    where ({{ ask.needs_labels }} or not cut.is_whole)
    {%- if ask.may_need_arrays %} and {{ from_arrays }} = (1::bigint
        {%- for group in ask.groups %} * coalesce((select size from {{ labels }} and name = {{ group.label }}), 1){% endfor %}
        > {{ tallymark.threshold('most_masks') }})
    {%- endif %}
{% endmacro %}


{# A stretch's rows that pass the request's filters; null if it has none. A label's values are joined by `or`, and labels
   by `and`. #}
{% macro filter_mask(ask, labels, bitmaps) -%}
    coalesce({% call tallymark.when_given(ask.label_filters) %}case when {{ ask.is_masked }} then (
        select case when bool_and(mask is not null) then bit_and(mask) else B'' end::varbit
        from (
            select 'attr.' || key, array(select jsonb_array_elements_text(value))
            from jsonb_each({{ tallymark.param('attributes') if 'attributes' in ask.label_filters else 'null' }})
            {%- for name in ask.label_filters if name != 'attributes' %}
            union all select '{{ name }}', '{}'::text[] || {{ tallymark.param(name) }} where {{ tallymark.param(name) }} is not null
            {%- endfor %}
        ) as wanted (label, texts)
        cross join lateral (
            select bit_or((
                select coalesce(ones & ~ zeros, ones) from (
                    select
                        bit_and(bits || '') filter (where code >> digit & 1 = 1) as ones,
                        bit_or(bits) filter (where code >> digit & 1 = 0) as zeros
                    from {{ bitmaps }} and name = wanted.label and code > 0 and (size > 8 or code >> digit = 1)
                ) as digits
            )) as mask
            from (select size, array_position("values", unnest(texts)) as code from {{ labels }} and name = wanted.label) as codes
        ) as found
    ) end, {% endcall %}null::varbit)
{%- endmacro %}


{# For `cross join`: the `first` and `last` row of a block in each of its stretch's pieces, or in each slot of those. #}
{% macro pieces_of_block(each) -%}
    {%- set before, last = ('each_slot - 1::smallint', 'each_slot') if each == 'slot' else ('slot_before', 'slot') -%}
    lateral (
        select
            period, bucket, {{ last }} as slot,
            coalesce(width_bucket({{ before }}, fetched_slots), 0) + 1 as first, coalesce(width_bucket({{ last }}, fetched_slots), row_count) as last
        from (
            select
                unnest(cut.periods) as period, unnest(cut.buckets) as bucket,
                unnest(cut.slots_before) as slot_before, unnest(cut.last_slots) as slot
        ) as pieces
        {%- if each == 'slot' %}
        cross join {{ tallymark.once('fetched_slots[width_bucket(slot_before, fetched_slots) + 1:width_bucket(slot, fetched_slots)] as of_rows') }} as found
        {#- Every slot of the piece, or those of its rows, whichever are fewer. #}
        cross join lateral (
            select generate_series(slot_before + 1, slot)::smallint as each_slot where cardinality(of_rows) > slot - slot_before
            union select unnest(of_rows) where cardinality(of_rows) <= slot - slot_before
        ) as slots
        {%- endif %}
        offset 0
    )
{%- endmacro %}


{# A column's aggregate over the rows in a part's mask. #}
{% macro of_mask(measure, name, part) -%}
    {%- set column, mask, own = measure.columns[name], part ~ '.mask', measure.schema -%}
    {%- if column.aggregate == 'sum' -%}
    {{ own }}.sum_under({{ mask }}, part_0.start, {{ name }}_bits, {{ name }}_weights)
    {%- elif column.is_instant -%}
    (select {{ tallymark.instant_of(name) }} from {{ tallymark.once('part_0.start - 1 + '
        ~ ("position(B'1' in " ~ mask ~ ')' if column.aggregate == 'earliest' else own ~ '.last_one(' ~ mask ~ ')') ~ ' as row_place') }} as found)
    {%- else -%}
    {{ name }}_values[(
        select place from (select unnest({{ name }}_order) as place) as best_first
        where case when place between pieces.first and pieces.last then get_bit({{ mask }}, place - part_0.start) = 1 end limit 1
    )]
    {%- endif -%}
{%- endmacro %}


{# A time is stored as four bytes a row: the microseconds since its slot began. Only those four are fetched. #}
{% macro instant_of(name) -%}
    to_timestamp(900::float8 * (cut.slot_zero + (coalesce(fetched_slots, row_slots))[row_place]))
    + ('x' || encode(substring({{ name }}_values from 4 * row_place - 3 for 4), 'hex'))::bit(32)::int * interval '1 microsecond'
{%- endmacro %}


{# A block's keys, and each group's value. `value` is the SQL for a label's, with {0} for the group's number. #}
{% macro keys_and_labels(measure, ask, value) -%}
    {% for key in measure.key_columns %}stored.{{ key }}, {% endfor %}{{ 'labels.label' if ask.is_searched and value != 'null' else 'null::text' }} as label
    {%- for group in ask.groups %},
    case
        {%- for key in measure.key_columns if key in tallymark.breakdown_columns() and group.alias.startswith('key_') %}
        when {{ group.name }} = '{{ key }}' then stored.{{ key }}
        {%- endfor %}
        when true then ({{ value.format(loop.index) }})::text
    end collate "C" as {{ group.alias }}
    {%- endfor %}
{%- endmacro %}
