{% macro is_comparing_versions() -%}
    ({{ tallymark.param('endpoint') }} is not distinct from 'compare_versions')
{%- endmacro %}


{% macro arm_member() -%}
    case when {{ tallymark.is_comparing_versions() }} then version_id else release end
{%- endmacro %}


{% macro is_in_an_arm(member) -%}
    {{ member }} = any(array(select arms.member from {{ ref('tallymark', 'arm_members') }} as arms))
{%- endmacro %}


{# PostgreSQL plans only the half that the endpoint needs. #}
{% macro summed_by_member(measure, columns, by=[], ignoring=[], only_arms=false) -%}
    {%- for dimension in ['release', 'version_id'] %}
    {%- set where = tallymark.is_in_an_arm(dimension) if only_arms else 'true' %}
    select {{ dimension }} as member, {{ (by + columns) | join(', ') }}
    from ({{ tallymark.summed(measure, by=[dimension] + by, where=where, ignoring=ignoring, columns=columns) }}) as sums
    where {{ 'not' if dimension == 'release' }} {{ tallymark.is_comparing_versions() }}
    {{ 'union all' if loop.first }}
    {%- endfor %}
{%- endmacro %}


{% macro totals_by_side(passes, n, is_a="side = 'a'") -%}
    {{ tallymark.total(passes, is_a) }} as a_passes,
    {{ tallymark.total(n, is_a) }} as a_n,
    {{ tallymark.total(passes, 'not ' ~ is_a) }} as b_passes,
    {{ tallymark.total(n, 'not ' ~ is_a) }} as b_n
{%- endmacro %}


{% macro side_sums() -%}
    sum(a_passes)::bigint as a_passes, sum(a_n)::bigint as a_n, sum(b_passes)::bigint as b_passes, sum(b_n)::bigint as b_n
{%- endmacro %}


{% macro compared_row_key(candidate, procedure_id='null', lineage_id="''") -%}
    row({{ candidate }}, coalesce({{ procedure_id }}, ''), {{ lineage_id }})::text collate "C"
{%- endmacro %}


{% macro case_checks(since='first_at') -%}
    (
        select * from {{ tallymark.in_workspace(ref('tallymark', 'int_checks')) }} as checks
        where case_id is not null and is_rated and {{ tallymark.is_measurable('result') }}
            and {{ tallymark.in_window('started_at', since) }}
            and {{ tallymark.in_scope() }} and {{ tallymark.matches(['procedure']) }}
    )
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
