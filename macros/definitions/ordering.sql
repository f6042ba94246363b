{# Aggregates that pick one text value by an order. `array_agg(... order by)` would do, but it makes PostgreSQL sort
   every row; these hash. The key is 20 characters, from one of the two macros below; the value breaks its ties. #}
{% macro first_by(key, value) -%}
    substr(min({{ key }} || {{ value }}), 21)
{%- endmacro %}


{% macro last_by(key, value) -%}
    substr(max({{ key }} || {{ value }}), 21)
{%- endmacro %}


{% macro number_key(number) -%}
    lpad({{ number }}::text, 20, '0')
{%- endmacro %}


{% macro time_key(instant) -%}
    to_char({{ instant }} at time zone 'utc', 'YYYYMMDDHH24MISSUS')
{%- endmacro %}
