{# A check's vectors as rows, to be joined laterally. The letters are those that ingest writes. #}
{% macro unnest_rule_results(check, with_details=false) -%}
    select
        unnest({{ check }}.wording_keys) as wording_key,
        (array[
            'done', 'skipped', 'out_of_order', 'not_reached', 'not_applicable',
            'ok', 'violated', 'present', 'unheeded', 'absent'
        ])[strpos('dsornkvpua', unnest(string_to_array(lower({{ check }}.statuses), null)))] collate "C" as status
        {%- if with_details %},
        unnest({{ check }}.indexes) as index,
        ascii(unnest(string_to_array({{ check }}.statuses, null))) < ascii('a') as required,
        generate_series(1, length({{ check }}.statuses)) as position
        {%- endif %}
{%- endmacro %}


{% macro rule_kind(status) -%}
    case
        when {{ status }} in ('ok', 'violated') then 'never'
        when {{ status }} in ('present', 'unheeded', 'absent') then 'warning'
        else 'step'
    end
{%- endmacro %}


{% macro is_pass(status) -%}
    {{ status }} in ('done', 'ok')
{%- endmacro %}


{% macro is_fail(status) -%}
    {{ status }} in ('skipped', 'out_of_order', 'violated')
{%- endmacro %}


{% macro is_not_counted(status) -%}
    {{ status }} in ('not_reached', 'not_applicable')
{%- endmacro %}


{% macro is_present(status) -%}
    {{ status }} in ('present', 'unheeded')
{%- endmacro %}
