{# A model call as the API shows it, with the fields that this macro's YAML lists. #}
{% macro call_columns() -%}
    {{ tallymark.fields_of_macro(tallymark.call_columns, partly_priced='is_partly_priced') }}
{%- endmacro %}


{# A row of `rates_of` as the API shows it. #}
{% macro price_columns() -%}
    input as input_per_m,
    output as output_per_m,
    cache_read as cache_read_per_m,
    cache_write as cache_write_per_m,
    coalesce(extra_prices, '{}') as extra_prices
{%- endmacro %}
