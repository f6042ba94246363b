{# A measure's columns added up over the request's window and filters: a row per period, bucket and `by`.

   by        columns to group by. Any but the measure's keys and dimensions is right too, but read live
   where     a further condition on its keys, or on dimensions that `by` names
   periods   a relation of (period, bucket, during). Default: the window, as one bucket
   ignoring  filters of the request that do not apply
   parts     'breakdown' adds key_1 and key_2, by the request's `by` and `then_by`;
             'attributes' adds attribute and value, with each record once under each of its attributes but the many-valued #}
{% macro summed(name, by=[], where='true', periods=none, ignoring=[], parts=none) %}
    {%- set groups = ['period', 'bucket'] + by + {'breakdown': ['key_1', 'key_2'], 'attributes': ['attribute', 'value']}.get(parts, []) -%}
    select {{ groups | join(', ') }}, {{ tallymark.sums_of(name) }}
    from ({{ tallymark.measured(name, by, where, periods, ignoring, parts) }}) as measured
    group by {{ groups | join(', ') }}, {{ tallymark.by_hashing() }}
{% endmacro %}


{# The same before it is added up: stored spans where they are whole and unchanged, and the measure's own rows for the
   rest. Each row stands for the time from `starts_at`, for `minutes`. With `only_times`, a part that is not stored is
   given whole, unread. #}
{% macro measured(name, by=[], where='true', periods=none, ignoring=[], parts=none, longest=none, only_times=false) %}
    {%- set periods = periods or ref('tallymark', 'window_period') -%}
    {%- set records, freshness, search = tallymark.in_workspace(ref('tallymark', name)), ref('tallymark', 'freshness'), ref('tallymark', 'attribute_search') -%}
    {%- set many_valued = ref('tallymark', 'many_valued_attributes') if parts == 'attributes' -%}
    {%- if execute -%}
    {%- set measure = tallymark.describe_measure(name) -%}
    {%- set filters = tallymark.filters_of(measure) | reject('in', ignoring) | list -%}
    {%- set condition = tallymark.matches(filters) ~ ' and ' ~ tallymark.has_asked_attributes() ~ ' and ' ~ where -%}
    {%- set columns -%}
        {{ measure.time }} as starts_at
        {%- for column in (measure.key_columns + by + measure.aggregates | list) | unique if not only_times %}, {{ column }}{% endfor %}
        {%- if parts == 'breakdown' %}, {{ tallymark.breakdown_key(measure, 'by') }} as key_1, {{ tallymark.breakdown_key(measure, 'then_by') }} as key_2
        {%- elif parts == 'attributes' %}, attribute collate "C" as attribute, (attributes ->> attribute) collate "C" as value
        {%- endif %}
    {%- endset -%}
    {%- set is_searched = tallymark.param('attributes') ~ ' is not null and exists (select from ' ~ search ~ ')' -%}
    {%- set left_out = "array(select name from " ~ many_valued ~ " where time = '" ~ measure.time ~ "')" -%}
    {%- set each_attribute = 'cross join lateral (select jsonb_object_keys(attributes - ' ~ left_out ~ ') as attribute) as names'
        if parts == 'attributes' else '' -%}
    {%- set is_stored = not by | reject('in', measure.key_columns + measure.dimensions) | list -%}
    with choice as (
        {{ tallymark.choose_layers(measure, freshness, by, filters, parts, left_out) }}
    ),

    pieces as materialized (
        select periods.period, periods.bucket, choice.split_by, piece.*
        from choice
        cross join {{ periods }} as periods
        cross join lateral {{ tallymark.engine_relation('cover') }}(
            periods.during, choice.stale, choice.corrected, choice.zone, choice.layers,
            case
                when {{ not is_stored }} then null
                when choice.layers = '{total}' then array{{ measure.spans | select('le', longest or tallymark.ladder()[0]) | list }}::int[]
                when choice.layers is not null then array{{ measure.spans | select('ge', measure.shortest_sliced) | select('le', longest or tallymark.ladder()[0]) | list }}::int[]
            end
        ) as piece
        {% call tallymark.when_given('attributes') %}where not ({{ is_searched }}){% endcall %}
    )

    {% if only_times -%}
    select period, bucket, ceil(extract(epoch from end_at - first_at) / 60)::int as minutes, first_at as starts_at
    from pieces
    {%- else -%}
    select pieces.period, pieces.bucket, 0 as minutes, live.*
    from pieces
    cross join lateral (
        select {{ columns }}
        from {{ records }} as records
        {{ each_attribute }}
        where day = pieces.utc_day and {{ tallymark.between_instants(measure.time, 'pieces.first_at', 'pieces.end_at') }} and {{ condition }}
        offset 0
    ) as live
    {%- endif %}
    where pieces.span is null
    {%- if is_stored %}

    union all
    select pieces.period, pieces.bucket, pieces.span as minutes, stored.*
    from pieces
    cross join lateral (
        select {{ columns }}
        from {{ measure.rollup }} as stored
        {{ each_attribute }}
        where workspace = {{ tallymark.param('workspace') }} and span = pieces.span and layer = pieces.layer
            and {{ tallymark.between_instants(measure.time, 'pieces.first_at', 'pieces.end_at') }} and {{ condition }}
            {%- if parts == 'breakdown' %}
            {#- A total stands in for an attribute's layer only where none of its records had that attribute. #}
            and (layer <> 'total' or not sliced && pieces.split_by)
            {%- endif %}
        offset 0
    ) as stored
    where pieces.span is not null
    {%- endif %}

    {#- An attribute with many values has no layer. Its few records are found through an index instead. #}
    {%- set id = 'session_id' if measure.time == 'started_at' else 'call_id' %}
    {% call tallymark.when_given('attributes') -%}
    union all
    select periods.period, periods.bucket, 0 as minutes, found.*
    from (
        select {{ columns }}
        from {{ records }} as records
        {{ each_attribute }}
        where {{ id }} = any((select {{ id }}s from {{ search }})::text[]) and {{ condition }}
        offset 0
    ) as found
    inner join {{ periods }} as periods on periods.during @> found.starts_at
    where {{ is_searched }}
    {%- endcall %}
    {%- endif %}
{% endmacro %}


{# One row: which of the rollup's layers can answer (null if none), and what of it is stale. #}
{% macro choose_layers(measure, freshness, by, filters, parts, left_out) %}
    {%- set grouped = [tallymark.param('by'), tallymark.param('then_by')] if parts == 'breakdown' else [] -%}
    {%- set needs_dimensions -%}
        {{ 'true' if by | select('in', measure.dimensions) | list else 'false' }}
        {%- for filter in filters if filter in measure.dimensions %} or {{ tallymark.param(filter) }} is not null{% endfor %}
        {%- for each in grouped %}
        or coalesce(replace({{ each }}, 'version', 'version_id') = any({{ tallymark.text_array(measure.dimensions) }}), false)
        {%- endfor %}
    {%- endset -%}
    select
        stale, corrected, zone, split_by,
        case
            {%- if parts == 'attributes' %}
            when asked = '{}' and not ({{ needs_dimensions }}) and crowded <@ {{ left_out }}
                then array(select 'attr.' || name from unnest(sliced) as name where name <> all({{ left_out }}))
            {%- else %}
            when asked = '{}' and split_by = '{}' and not ({{ needs_dimensions }}) then '{total}'::text[]
            when {{ not measure.is_sliced }} then null
            when asked = '{}' and split_by = '{}' then '{dimensions}'
            when {{ needs_dimensions }} or (asked || split_by) && crowded then null
            when (asked || split_by)[1] <> any(asked || split_by) then null
            when asked = '{}' then array['attr.' || split_by[1], 'total']
            else array['attr.' || asked[1]]
            {%- endif %}
        end as layers
    from (
        select
            *,
            case when {{ tallymark.param('attributes') }} is null then '{}'
                else array(select jsonb_object_keys({{ tallymark.param('attributes') }}))
            end as asked,
            array_remove(array[
                {%- for each in grouped %}substring({{ each }} from '^attr\.(.*)'), {% endfor %}null
            ]::text[], null) as split_by
        from {{ freshness }}
        where measure = '{{ measure.name }}' or measure is null
        order by measure
        limit 1
    ) as state
{% endmacro %}


{# The request's filters that a measure has a column for. #}
{% macro filters_of(measure) %}
    {% set filters = [] %}
    {% for name in tallymark.dimension_names() + ['procedure', 'purpose', 'model', 'provider'] if name in tallymark.parameter_types() %}
        {% if tallymark.filtered_column(name) in measure.key_columns + measure.dimensions %}
            {% do filters.append(name) %}
        {% endif %}
    {% endfor %}
    {{ return(filters) }}
{% endmacro %}


{# A record's value of the dimension that a parameter names. Null for a time, which is the bucket's to give. #}
{% macro breakdown_key(measure, parameter) -%}
    case
        when {{ tallymark.param(parameter) }} like 'attr.%' then attributes ->> substr({{ tallymark.param(parameter) }}, 6)
        {%- for column in measure.key_columns + measure.dimensions if column in tallymark.breakdown_columns() %}
        when {{ tallymark.param(parameter) }} = '{{ tallymark.breakdown_columns()[column] }}' then {{ column }}
        {%- endfor %}
    end collate "C"
{%- endmacro %}


{# Each column that a breakdown can go by, with its name in a request. #}
{% macro breakdown_columns() %}
    {% set names = {} %}
    {% for column in tallymark.dimension_names() + ['procedure_id', 'purpose', 'model', 'provider'] %}
        {% do names.update({column: column.removesuffix('_id')}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro between_instants(time, first_at, end_at) -%}
    {{ time }} >= {{ first_at }} and {{ time }} < {{ end_at }}
{%- endmacro %}
