{% macro has_reached(spent, pct, budget) -%}
    ({{ spent }} > 0 and 100 * {{ spent }} >= {{ pct }} * {{ budget }})
{%- endmacro %}


{% macro violation_key(procedure_id, lineage_id, day) -%}
    json_build_array({{ procedure_id }}, {{ lineage_id }}, {{ day }})::text
{%- endmacro %}


{% macro dashboard_link(page, query) -%}
    '{{ page }}?' || concat_ws('&'
        {%- for name, value in query.items() %}, '{{ name }}=' || {{ tallymark.percent_encoded(value) }}{% endfor -%}
    )
{%- endmacro %}


{% macro percent_encoded(value) -%}
    (
        select string_agg(
            case when letter collate "C" ~ '[A-Za-z0-9_.~-]' then letter
                else regexp_replace(upper(encode(convert_to(letter, 'utf8'), 'hex') collate "C"), '(..)', '%\1', 'g')
            end, '' order by letter_place
        )
        from string_to_table(({{ value }})::text, null) with ordinality as letters (letter, letter_place)
    )
{%- endmacro %}


{% macro dollars(amount, left_out=0) -%}
    (case when {{ left_out }} > 0 then '≥ $' else '$' end || to_char({{ amount }}, case when {{ amount }} < 1 then 'FM0.009999' else 'FM999,999,999,999,990.00' end))
{%- endmacro %}


{% macro movers_in_words(movers, where, detail) -%}
    (
        select string_agg(case
            when by like 'attr.%' and substr(by, 6) <> all({{ tallymark.text_array(tallymark.get_var('alert_attributes')) }})
                then 'one value of the attribute ' || substr(by, 6)
            else coalesce(regexp_replace(by, '^attr\.', '') || ' ' || value, 'no ' || regexp_replace(by, '^attr\.', ''))
        end || coalesce(' (' || {{ detail }} || ')', ''), '; ' order by place)
        from (select * from {{ movers }} where {{ where }} order by place limit 2) as best
    )
{%- endmacro %}
