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
    case when {{ is_whole_number(release) }} then {{ release }}::json else to_json({{ release }}) end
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
    {{ rule }}.reworded_in
{%- endmacro %}
