{# Each part of a breakdown as an object: its key, its metrics, its change, and its metrics in the prior window. #}
{% macro breakdown_rows(metrics, changes, change) %}
    {%- set unshown = ['period', 'part', 'place'] -%}
    {%- set name = "ltrim(" ~ tallymark.param('order') ~ ", '-')" -%}
    with parts as (
        select
            part,
            this.place,
            to_json(this) as this,
            to_json(before) as before,
            changes.{{ change }} as change
        from {{ metrics }} as this
        left join (select * from {{ metrics }} where period = 'prior') as before using (part)
        left join {{ changes }} as changes using (part)
        where this.period = 'current'
    ),

    figures as (
        select
            *,
            case
                when {{ name }} = '{{ change }}' then {{ tallymark.json_value('change') }}
                when starts_with({{ name }}, 'prior_') then before -> substr({{ name }}, 7)
                when {{ name }} <> 'place' then this -> {{ name }}
            end as figure
        from parts
    ),

    sorted as (
        select
            *,
            greatest(count(*) over (partition by place > 0), max(place) over ()) as rows_total,
            row_number() over (partition by place > 0 order by
                {{ tallymark.in_asked_order("case when json_typeof(figure) = 'number' then figure::text::numeric end") }},
                (part ->> 'month') collate "C", (part ->> 'week') collate "C", (part ->> 'day') collate "C", place
            ) - coalesce({{ tallymark.param('offset') }}, 0) as position
        from figures
    )

    select
        part,
        place,
        position,
        rows_total,
        coalesce(json_typeof(figure) in ('number', 'null'), false) as is_sortable,
        case when place = 0 or not {{ tallymark.is_paged() }} or position between 1 and {{ tallymark.param('limit') }} then
            {{ tallymark.json_fields('sorted.this', except=unshown, adding={
                'key': "case when place > 0 then part::json end",
                change: tallymark.json_value('change'),
                'prior': tallymark.json_fields('sorted.before', except=unshown),
            }) }}
        end as fields
    from sorted
{% endmacro %}


{% macro breakdown_fields(parts) -%}
    array_remove(array[{{ tallymark.param('by') }}, {{ tallymark.param('then_by') }}], null) as by,
    (select fields from {{ parts }} where part = '"total"') as total,
    to_json(array(select fields from {{ parts }} where place > 0 and fields is not null order by position)) as rows,
    (select fields from {{ parts }} where part = '"others"' and not {{ tallymark.is_paged() }}) as others,
    (select coalesce(max(rows_total), 0) from {{ parts }} where place > 0 having {{ tallymark.is_paged() }}) as rows_total,
    (select {{ tallymark.next_offset('max(rows_total)') }} from {{ parts }} where place > 0 having {{ tallymark.is_paged() }}) as next_offset
{%- endmacro %}


{# Whether the request asks for a page of all of a breakdown's rows, in place of the largest and `others`. #}
{% macro is_paged() -%}
    ({{ tallymark.param('order') }} is not null or {{ tallymark.param('offset') }} is not null)
{%- endmacro %}


{# For `order by`: a number, falling if the request's `order` begins with a minus. Nulls come last either way. #}
{% macro in_asked_order(number) -%}
    case when (select starts_with({{ tallymark.param('order') }}, '-')) then {{ number }} end desc nulls last, {{ number }}
{%- endmacro %}


{% macro unknown_order(parts) %}
    {% set order = tallymark.param('order') %}
    {{ return((
        422,
        order ~ ' is not null and not (select is_sortable from ' ~ parts ~ " where part = '\"total\"')",
        "'order: ' || " ~ tallymark.quoted(order) ~ " || ' is not a metric of this breakdown'",
    )) }}
{% endmacro %}
