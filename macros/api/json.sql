{# The rows of the select in the call block, in its order, as a JSON array. #}
{% macro json_rows() -%}
    to_json(array(select item from ({{ caller() }}) as item))
{%- endmacro %}


{# The one row of the select in the call block as a JSON object; null if there is none. #}
{% macro json_row() -%}
    (select to_json(item) from ({{ caller() }}) as item)
{%- endmacro %}


{# A select list of the fields that this model's YAML lists below `path`, or that of the model `of`, so that they are
   written once. Each is the column of its name after `prefix`, unless a keyword argument gives its SQL. #}
{% macro fields(path='', of=none, prefix='') -%}
    {%- set columns = graph.nodes['model.tallymark.' ~ of].columns if of and execute else model.columns -%}
    {%- for name, column in columns.items() if execute and name.rpartition('.')[0] == path -%}
        {%- set field = name.rpartition('.')[2] -%}
        {{ tallymark.shown(field, column.data_type or '', kwargs.get(field, prefix and prefix ~ field)) }}{{ ', ' if not loop.last }}
    {%- else -%}
        {%- do exceptions.raise_compiler_error("fields('" ~ path ~ "'): the model's YAML lists none") if execute and model.resource_type == 'model' -%}
    {%- endfor -%}
{%- endmacro %}


{# The same, for the fields that a macro's YAML lists. #}
{% macro fields_of_macro(described, prefix='') -%}
    {%- for field, data_type in (described.macro.config.meta.columns if execute else {}).items() -%}
        {{ tallymark.shown(field, data_type, kwargs.get(field, prefix and prefix ~ field)) }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# A mart's columns, as its contract lists them, unless a keyword argument gives one's SQL. A unit test sees no YAML. #}
{% macro contract_columns() -%}
    {%- for name in model.columns -%}
        {{ kwargs.get(name, name) }} as {{ name }}{{ ', ' if not loop.last }}
    {%- else %}*{% endfor -%}
{%- endmacro %}


{# Money is rounded, and a missing list or object is an empty one. #}
{% macro shown(field, data_type, sql=none) -%}
    {%- set value = sql or adapter.quote(field) -%}
    {%- if data_type == 'timestamptz' %}{{ tallymark.json_instant(value) }}
    {%- elif data_type == 'release' %}{{ tallymark.json_release(value) }}
    {%- elif data_type in ('jsonb', 'text[]') %}coalesce({{ value }}, '{}')
    {%- elif data_type.endswith('[]') and data_type[:-2] not in ('integer', 'bigint', 'numeric', 'float8', 'release') %}coalesce({{ value }}, '[]')
    {%- else %}{{ tallymark.usd(value) if field.endswith('_usd') else value }}
    {%- endif %} as {{ adapter.quote(field) }}
{%- endmacro %}


{# For `join ... using (by)`: a row per `by`, with its rows as the list that this model's YAML describes at `path`.
   `beside` is a select list of further fields. #}
{% macro nested(path, rows, by, order_by, beside=none) -%}
    {%- set list = path.rpartition('.')[2] -%}
    (
        select {{ by }}, json_agg(
            (select to_json(item) from (select {{ tallymark.fields(path, **kwargs) }}{{ ', ' ~ beside if beside }}) as item)
            order by {{ order_by }}
        ) as {{ list }}
        from {{ rows }} as nested_rows
        group by {{ by }}
    ) as nested_{{ list }}
{%- endmacro %}


{% macro json_instant(instant) -%}
    (btrim(to_json({{ instant }} at time zone 'utc')::text, '"') || 'Z')
{%- endmacro %}


{# A whole number with no leading zero is a JSON number, and any other release a string. #}
{% macro json_release(release) -%}
    case when {{ release }} ~ '^(0|[1-9][0-9]*)$' then {{ release }}::json else to_json({{ release }}) end
{%- endmacro %}


{# A row as an object, less some of its columns. `adding` gives further fields as JSON; one that is null is left out. #}
{% macro json_fields(row, except=[], adding={}) -%}
    (
        select json_object_agg(key, value) from (
            select * from json_each(to_json({{ row }})) where key <> all({{ tallymark.text_array(except) }})
            {%- for name, value in adding.items() %}
            union all select '{{ name }}', {{ value }}
            {%- endfor %}
        ) as fields
        where value is not null
    )
{%- endmacro %}


{% macro json_value(value) -%}
    coalesce(to_json({{ value }}), 'null')
{%- endmacro %}
