{# A large relation's rows on the newest days that have data, read a day at a time, so that a test's cost does not
   grow with history. `select_of_day` may use {{ on_tested_day() }} as its filter. #}
{% macro over_tested_days() %}
    select found.*
    from (select workspace, day from {{ ref('stg_days') }} order by day desc limit {{ var('tested_days') }}) as tested
    cross join lateral (select * from ({{ caller() }}) as of_day offset 0) as found
{% endmacro %}


{% macro of_tested_day(relation) -%}
    (select * from {{ relation }} where workspace = tested.workspace and day = tested.day)
{%- endmacro %}


{% test unique_key(model, columns, by_day=false) %}
    {% set repeats %}
        select {{ columns | join(', ') }}
        from {{ of_tested_day(model) if by_day else model }} as keyed
        group by {{ columns | join(', ') }}
        having count(*) > 1 or num_nulls({{ columns | join(', ') }}) > 0
    {% endset %}
    {% if by_day %}{% call over_tested_days() %}{{ repeats }}{% endcall %}{% else %}{{ repeats }}{% endif %}
{% endtest %}
