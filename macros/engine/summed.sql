{# A measure's columns added up over the request's window and filters: a row per period, bucket and `by`.

   by        columns to group by. Any but the measure's keys and dimensions is right too, but read from its view
   where     a further condition on its keys, or on dimensions that `by` names
   periods   a relation of (period, bucket, during). Default: the window, as one bucket
   ignoring  filters of the request that do not apply
   parts     'breakdown' adds key_1 and key_2, by the request's `by` and `then_by`;
             'labels' adds label and value, with each row once under each searched label, and once under a null one
   columns   the columns to add up. Default: all #}
{% macro summed(name, by=[], where='true', periods=none, ignoring=[], parts=none, columns=none) %}
    {%- set groups = ['period', 'bucket'] + by + {'breakdown': ['key_1', 'key_2'], 'labels': ['label', 'value']}.get(parts, []) -%}
    {%- set by_check = execute and tallymark.describe_measure(name).by_check -%}
    select {{ groups | join(', ') }}, {{ tallymark.sums_of(name, columns) }}
    from ({% call tallymark.unparsed() %}
        {%- if by_check and 'procedure_id' not in by and 'procedure' not in ignoring %}
        select * from ({{ tallymark.measured(name, by, where, periods, ignoring + ['procedure'], parts, columns) }}) as sessions
        where {{ tallymark.param('procedure') }} is null
        {%- call tallymark.when_given('procedure') %}
        union all select * from ({{ tallymark.measured(by_check, by, where, periods, ignoring, parts, columns) }}) as checked
        where {{ tallymark.param('procedure') }} is not null
        {%- endcall %}
        {%- else %}
        {{ tallymark.measured(by_check if by_check and 'procedure_id' in by else name, by, where, periods, ignoring, parts, columns) }}
        {%- endif %}
    {% endcall %}) as measured
    group by {{ groups | join(', ') }}, {{ tallymark.by_hashing() }}
    {#- A correction can take all of a group's rows away. #}
    having {{ tallymark.engine_relation('whole_sum') }}(net_rows) > 0
{% endmacro %}


{# A measure's own rows in the request, for what does not add up, such as a median. It must have `keeps_records`. #}
{% macro records_of(name, columns, by=[], where='true', periods=none) %}
    {{ tallymark.measured(name, by, where, periods, columns=columns, each='record') }}
{% endmacro %}


{# Rows that add up to `summed`: from what is stored, for the slots that are whole and unchanged, and from the measure's
   view for the rest. With `each='record'` they are single rows, and `first` is for `first_in_order`. With `each='slot'`
   they are only the times to look at. The parts' types must agree, or PostgreSQL counts columns that nothing reads. #}
{% macro measured(name, by=[], where='true', periods=none, ignoring=[], parts=none, columns=none, each=none, first=none) %}
    {%- set periods = periods or ref('tallymark', 'window_period') -%}
    {%- set view = tallymark.measure_rows(name, tallymark.measure_ref(name), tallymark.param('workspace')) -%}
    {%- set freshness = ref('tallymark', 'freshness') -%}
    {%- set attribute_times = ref('tallymark', 'attribute_times') -%}
    {%- set searched = ref('tallymark', 'searched_labels') if parts == 'labels' -%}
    {%- if execute -%}
    {%- set measure = tallymark.describe_measure(name) -%}
    {%- set ask = tallymark.describe_question(measure, by, where, ignoring, parts, columns, each, searched, first) -%}
    {{ tallymark.cannot_apply(ask.filters + ignoring) }}
    with timed as materialized (
        select
            period, bucket, during,
            multirange(tstzrange(first_at, greatest(first_at, date_bin('15 minutes', upper(during), '0001-01-01Z')))) - (
                select stale from {{ freshness }}
                where {{ "measure = '" ~ name ~ "' or " if ask.is_stored }}measure is null
                order by measure collate "C" limit 1
            ) - case when {{ ask.needs_labels }} then coalesce((
                {#- A stretch that did not keep an attribute cannot answer about it. #}
                select range_agg(during) from {{ tallymark.stored_rows('stretches') }} and time = '{{ measure.time }}' and exists (
                    select from unnest(left_out) as name
                    where {{ tallymark.param('attributes') }} ? substr(name, 6)
                    {%- for group in ask.groups %} or {{ ask.is_searched or 'name = ' ~ group.name }}{% endfor %}
                )
            ), '{}') else '{}' end as fresh
        from {{ periods }} as periods
        cross join lateral (
            select date_bin('15 minutes', lower(during) + interval '899.999999 seconds', '0001-01-01Z') as first_at
        ) as whole_slots
        where not isempty(during)
    ),

    unstored as materialized (
        select row_number() over () as gap, period, bucket, times
        {#- Over a long time it pays to find the few records that have an attribute first. #}
        {%- if 'attributes' not in ignoring %}{% call tallymark.when_given('attributes') %} * case
            when {{ tallymark.param('attributes') }} is not null and exists (select from unnest(times) as each_one where upper(each_one) - lower(each_one) > '6 hours')
                then (select {{ measure.time }} from {{ attribute_times }})
            else '{(,)}'
        end{% endcall %}{% endif %} as times
        from timed cross join lateral (select multirange(during) - fresh as times) as gaps
        where not isempty(times)
    ),

    met as materialized (
        select stretch, sign, extent, period, bucket, fresh * stored.during as times, {{ not each }} and fresh * stored.during @> extent as is_whole
        from timed, {{ tallymark.stored_rows('stretches') }} and time = '{{ measure.time }}' and fresh && extent
    ),

    cut as not materialized (
        select
            stretch, sign, is_whole, {{ tallymark.slot_of('lower(extent)') }} & ~32767 as slot_zero,
            array_agg(period) as periods, array_agg(bucket) as buckets,
            array_agg({{ tallymark.short_slot('lower(piece)') }} - 1::smallint) as slots_before,
            array_agg({{ tallymark.short_slot("upper(piece) - interval '1 microsecond'") }}) as last_slots
        from (select *, unnest(times * multirange(extent)) as piece from met) as pieces
        group by stretch, sign, is_whole, extent
    )

    select * from (
        {%- if each == 'slot' %}
        select unnest(times) as during from unstored
        {%- else %}
        {{ tallymark.from_view(measure, view, ask, each) }}
        {%- endif %}
        {%- if ask.is_stored and not each %}
        union all {{ tallymark.from_totals(measure, ask) }}
        {%- endif %}
        {%- if ask.is_stored and each != 'record' %}
        union all {{ tallymark.from_blocks(measure, ask, each, from_arrays=false) }}
        {%- endif %}
        {%- if ask.is_stored and (each == 'record' or ask.may_need_arrays) %}
        union all {{ tallymark.from_blocks(measure, ask, each, from_arrays=true) }}
        {%- endif %}
    ) as parts
    {%- endif %}
{% endmacro %}


{# What is asked of a measure. A label is a dimension, or `attr.NAME`. Each group has the SQL for the name of the label
   or key that it goes by, since a request can choose that. #}
{% macro describe_question(measure, by, where, ignoring, parts, columns, each, searched, first) %}
    {% set filters, groups = tallymark.filters_of(measure) | reject('in', ignoring) | list, [] %}
    {% for column in by if column in measure.dimensions %}
        {% do groups.append({'alias': column, 'name': "'" ~ column ~ "'", 'label': "'" ~ column ~ "'"}) %}
    {% endfor %}
    {% for alias, parameter in [('key_1', tallymark.param('by')), ('key_2', tallymark.param('then_by'))] if parts == 'breakdown' %}
        {% set name = "case " ~ parameter ~ " when 'version' then 'version_id' when 'procedure' then 'procedure_id' else " ~ parameter ~ ' end' %}
        {% set is_label = parameter ~ " like 'attr.%' or " ~ name ~ ' = any(' ~ tallymark.text_array(measure.dimensions) ~ ')' %}
        {% do groups.append({'alias': alias, 'name': name, 'label': 'case when ' ~ is_label ~ ' then ' ~ name ~ ' end'}) %}
    {% endfor %}
    {% do groups.append({'alias': 'value', 'name': 'labels.label', 'label': 'labels.label'}) if parts == 'labels' %}

    {% set label_filters = filters | select('in', measure.dimensions) | list + (['attributes'] if 'attributes' not in ignoring else []) %}
    {% set key_filters = filters | reject('in', label_filters) | list %}
    {% set is_masked %}(false{% for name in label_filters %} or {{ tallymark.param(name) }} is not null{% endfor %}){% endset %}
    {% set needs_labels %}({{ is_masked }}{% for group in groups %} or {{ 'true' if parts == 'labels' else group.label ~ ' is not null' }}{% endfor %}){% endset %}
    {% set is_timeline %}(not {{ needs_labels }}
        {%- for name in key_filters %} and {{ tallymark.param(name) }} is null{% endfor %}
        {%- for group in groups %} and coalesce({{ group.name }} in ('day', 'week', 'month'), true){% endfor -%}
    ){% endset %}
    {% set columns = measure.aggregates | list if columns is none else columns %}
    {{ return({
        'by': by,
        'where': where,
        'groups': groups,
        'columns': columns,
        'first': first,
        'outputs': (['net_rows'] + by + columns + (['label'] if searched else ['figure'] if first else []) + groups | map(attribute='alias') | reject('in', by) | list) | join(', '),
        'filters': filters,
        'label_filters': label_filters,
        'of_keys': tallymark.matches(key_filters),
        'is_stored': measure.has_rollup and not by | reject('in', measure.key_columns + measure.dimensions) | list,
        'is_masked': is_masked,
        'needs_labels': needs_labels,
        'is_timeline': is_timeline if measure.keeps_records and not (by or each or searched) and where == 'true' else 'false',
        'may_need_arrays': measure.keeps_records and not each and (parts or 'input_hash' in by),
        'is_searched': searched and "((name = any((select names from {0})::text[]) is true) = (select are_named from {0}) and name <> 'input_hash')".format(
            searched ~ " where time = '" ~ measure.time ~ "'"
        ),
    }) }}
{% endmacro %}


{# Each column that a breakdown can go by, with its name in a request. #}
{% macro breakdown_columns() %}
    {% set names = {} %}
    {% for column in tallymark.dimension_names() + ['procedure_id', 'purpose', 'model', 'provider'] %}
        {% do names.update({column: column.removesuffix('_id')}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
