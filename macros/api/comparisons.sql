{% macro unknown_release() %}
    {% set unknown = '(select min(release) from ' ~ ref('tallymark', 'compared_releases') ~ ' where release_order is null)' %}
    {{ return((404, unknown ~ ' is not null', "'no release ' || " ~ tallymark.quoted(unknown))) }}
{% endmacro %}


{% macro compared_release(place) -%}
    (select {{ tallymark.json_release('release') }} from {{ ref('tallymark', 'compared_releases') }} where place = {{ place }})
{%- endmacro %}


{% macro page_by_key(rows) -%}
    select
        *,
        count(*) over () as remaining
    from {{ rows }}
    where coalesce(sort_key > {{ tallymark.param('cursor_id') }}, true)
    order by sort_key
    limit {{ tallymark.param('limit') }}
{%- endmacro %}


{% macro number_key(number) -%}
    lpad({{ number }}::text, 20, '0') collate "C"
{%- endmacro %}


{% macro next_key_cursor(page) -%}
    (select encode(convert_to(max(sort_key), 'utf8'), 'hex') from {{ page }} having count(*) < max(remaining))
{%- endmacro %}


{% macro compared_rate(comparison, side, audit=none) -%}
    {%- set column = comparison ~ '.' ~ side -%}
    {% call tallymark.json_row() %}
        select
            {{ tallymark.rate_columns(column ~ '_passes', column ~ '_n', interval=column ~ '_interval') }},
            {{ column }}_mean_score as mean_score
            {%- if audit %}, {{ audit }} as audit{% endif %}
    {% endcall %}
{%- endmacro %}


{% macro comparison_columns(comparison) -%}
    {{ tallymark.fields_of_macro(tallymark.comparison_columns, comparison ~ '.') }}
{%- endmacro %}
