{# Adds the verdict on B against A to each row of `pairs`, which has kind, a_passes, a_n, b_passes and b_n.
   Pass every comparison of one response together: p_adjusted depends on how many there are. #}
{% macro compared(pairs) %}
    with measured as materialized (
        select
            *,
            {{ delta_points('a_passes', 'a_n', 'b_passes', 'b_n') }} as delta_points,
            {{ wilson_interval('a_passes', 'a_n') }} as a_interval,
            {{ wilson_interval('b_passes', 'b_n') }} as b_interval,
            case when not ({{ is_thin('a_n') }} or {{ is_thin('b_n') }})
                then {{ two_proportion_p('a_passes', 'a_n', 'b_passes', 'b_n') }}
            end as p_value
        from {{ pairs }}
    ),

    adjusted as (
        {{ with_holm_adjustment('measured') }}
    ),

    flagged as (
        select
            *,
            {{ comparison_flag('delta_points', 'a_interval', 'b_interval') }} as flag
        from adjusted
    )

    select
        *,
        coalesce(
            kind = 'never' and b_passes * a_n < a_passes * b_n and p_adjusted < {{ var('safety_p') }}, false
        ) as safety_regression,
        case when flag in ('steady', 'thin') then {{ sessions_needed('a_passes', 'a_n') }} end as sessions_needed
    from flagged
{% endmacro %}


{% macro comparison_columns(comparison) -%}
    {{ comparison }}.delta_points,
    {{ comparison }}.flag,
    {{ comparison }}.p_value,
    {{ comparison }}.p_adjusted,
    {{ comparison }}.safety_regression,
    {{ comparison }}.sessions_needed
{%- endmacro %}
