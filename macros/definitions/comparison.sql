{% macro is_comparing_versions() -%}
    ({{ tallymark.param('endpoint') }} is not distinct from 'compare_versions')
{%- endmacro %}


{% macro arm_member() -%}
    case when {{ tallymark.is_comparing_versions() }} then version_id else release end
{%- endmacro %}


{% macro is_in_an_arm(member) -%}
    {{ member }} = any(array(select arms.member from {{ ref('tallymark', 'arm_members') }} as arms))
{%- endmacro %}


{% macro compared_row_key(candidate, procedure_id, lineage_id) -%}
    row({{ candidate }}, {{ procedure_id }}, {{ lineage_id }})::text collate "C"
{%- endmacro %}


{% macro asked_key(parameter) -%}
    {%- set by = tallymark.param(parameter) -%}
    case
        when {{ by }} like 'attr.%' then attributes ->> substr({{ by }}, 6)
        {%- for column in tallymark.dimension_names() + ['procedure_id'] %}
        when {{ by }} = '{{ column.removesuffix('_id') }}' then {{ column }}
        {%- endfor %}
    end collate "C"
{%- endmacro %}


{% macro asked_tolerance() -%}
    trim_scale(coalesce({{ tallymark.param('tolerance') }}, {{ tallymark.threshold('tolerance') }}))
{%- endmacro %}


{% macro is_sequential() -%}
    coalesce({{ tallymark.param('sequential') }}, false)
{%- endmacro %}


{% macro p_value_allowing_for_cases() -%}
    case
        when paired_cases > 0 then least(1, 2 * one_sided_p)
        when has_cases
            then {{ tallymark.two_proportion_p('(a_lone_rate * a_lone_size)', 'a_lone_size', '(b_lone_rate * b_lone_size)', 'b_lone_size') }}
        else {{ tallymark.two_proportion_p('a_passes', 'a_n', 'b_passes', 'b_n') }}
    end
{%- endmacro %}
