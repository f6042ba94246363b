{# The rows that two relations with the same columns do not share, each with the relation that it is in. #}
{% macro differences(left, right) %}
    (select '{{ left }}' as only_in, * from (table {{ left }} except all table {{ right }}) as unmatched)
    union all
    (select '{{ right }}' as only_in, * from (table {{ right }} except all table {{ left }}) as unmatched)
{% endmacro %}
