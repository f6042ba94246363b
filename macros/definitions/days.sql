{% macro utc_day(instant) -%}
    ({{ instant }} at time zone 'utc')::date
{%- endmacro %}


{% macro midnight(day) -%}
    ({{ day }}::timestamp at time zone 'utc')
{%- endmacro %}
