{# The rows of the select in the call block, in its order, as a JSON array. #}
{% macro json_rows() -%}
    to_json(array(select item from ({{ caller() }}) as item))
{%- endmacro %}


{# The one row of the select in the call block as a JSON object; null if there is none. #}
{% macro json_row() -%}
    (select to_json(item) from ({{ caller() }}) as item)
{%- endmacro %}


{% macro json_instant(instant) -%}
    (btrim(to_json({{ instant }} at time zone 'utc')::text, '"') || 'Z')
{%- endmacro %}


{% macro json_release(release) -%}
    case when {{ tallymark.is_whole_number(release) }} then {{ release }}::json else to_json({{ release }}) end
{%- endmacro %}


{# The columns with which every rule row begins. #}
{% macro rule_row_columns(rule) -%}
    {{ rule }}.procedure_id,
    {{ rule }}.lineage_id,
    {{ rule }}.rule_id,
    {{ rule }}.text,
    {{ rule }}.kind,
    {{ rule }}.index,
    {{ rule }}.wording_history,
    {{ rule }}.reworded_in,
    {{ rule }}.reviewed,
    {{ rule }}.checker_precision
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
