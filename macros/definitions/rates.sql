{# The Wilson score interval, as an array of two whole percentages; null when n is 0. #}
{% macro default__wilson_interval(passes, n) -%}
    {%- set z, rate = tallymark.threshold('z') ~ '::float8', '(' ~ passes ~ '::float8 / ' ~ n ~ ')' -%}
    case when {{ n }} > 0 and {{ passes }} is not null then array[
        floor(100 * {{ tallymark.wilson_end(rate, n, z, -1) }} + 0.5)::int,
        floor(100 * {{ tallymark.wilson_end(rate, n, z, 1) }} + 0.5)::int
    ] end
{%- endmacro %}


{% macro default__is_thin(n) -%}
    ({{ n }} < {{ tallymark.threshold('min_n') }})
{%- endmacro %}


{# The columns of a rate object. #}
{% macro rate_columns(passes, n, interval=none) -%}
    {{ n }} as n,
    {{ passes }} as passes,
    {{ tallymark.percent(passes, n) }} as pass_rate,
    {{ 'coalesce(' ~ interval ~ ', ' ~ tallymark.wilson_interval(passes, n) ~ ')' if interval else tallymark.wilson_interval(passes, n) }} as "interval",
    {{ tallymark.is_thin(n) }} as thin
{%- endmacro %}


{% macro rate_object(passes, n) -%}
    {% call tallymark.json_row() %} select {{ tallymark.rate_columns(passes, n) }} {% endcall %}
{%- endmacro %}


{# The columns for a rule, from its counts. A warning sign has a rate of presence and no pass rate. #}
{% macro rule_rate_columns(kind, counts, interval=none) -%}
    {%- set is_warning = kind ~ " = 'warning'" -%}
    {%- set n -%}
        (case when {{ is_warning }} then {{ counts }}.present + {{ counts }}.absent
        else {{ counts }}.passes + {{ counts }}.fails end)
    {%- endset -%}
    {%- set present = '(case when ' ~ is_warning ~ ' then ' ~ counts ~ '.present end)' -%}
    {{ tallymark.rate_columns('(case when not ' ~ is_warning ~ ' then ' ~ counts ~ '.passes end)', n, interval) }},
    {{ present }} as present,
    {{ tallymark.percent(present, n) }} as present_rate
{%- endmacro %}


{# B less A, as the difference of two whole percentages; null if either side is thin. #}
{% macro default__delta_points(a_passes, a_n, b_passes, b_n) -%}
    case when not ({{ tallymark.is_thin(a_n) }} or {{ tallymark.is_thin(b_n) }})
        then {{ tallymark.percent(b_passes, b_n) }} - {{ tallymark.percent(a_passes, a_n) }}
    end
{%- endmacro %}


{% macro default__comparison_flag(delta, a_interval, b_interval) -%}
    case
        when {{ delta }} is null then 'thin'
        when {{ delta }} >= {{ tallymark.threshold('flag_points') }} and {{ b_interval }}[1] > {{ a_interval }}[2] then 'improved'
        when {{ delta }} <= -{{ tallymark.threshold('flag_points') }} and {{ b_interval }}[2] < {{ a_interval }}[1] then 'regressed'
        else 'steady'
    end
{%- endmacro %}
