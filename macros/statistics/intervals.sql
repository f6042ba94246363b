{# `towards` is -1 for the lower end of Wilson's interval, and 1 for the upper. #}
{% macro wilson_end(rate, n, z, towards) -%}
    (
        ({{ rate }} * {{ n }} + {{ z }} ^ 2 / 2
            + {{ towards }} * {{ z }} * sqrt({{ n }} * {{ rate }} * (1 - {{ rate }}) + {{ z }} ^ 2 / 4))
        / ({{ n }} + {{ z }} ^ 2)
    )
{%- endmacro %}


{# Newcombe's interval joins the two sides' Wilson intervals. Few pairs that nearly all agree make it too narrow,
   so for pairs it is at least as wide as Wilson's interval for the share of cases that changed on balance.
   Where the sides ran different cases, or some cases more often, it stretches to hold the like-for-like change too. #}
{% macro with_delta_bounds(evidence, z) %}
    with margins as materialized (
        select
            *,
            a_rate - {{ tallymark.wilson_end('a_rate', 'a_size', z, -1) }} as a_below,
            {{ tallymark.wilson_end('a_rate', 'a_size', z, 1) }} - a_rate as a_above,
            b_rate - {{ tallymark.wilson_end('b_rate', 'b_size', z, -1) }} as b_below,
            {{ tallymark.wilson_end('b_rate', 'b_size', z, 1) }} - b_rate as b_above,
            least(greatest(side_correlation, 0), 1) as phi,
            greatest(a_rate - b_rate, -like_for_like_delta, 0) as net_fall,
            greatest(b_rate - a_rate, like_for_like_delta, 0) as net_rise,
            case when paired_cases > 0 then greatest(a_size, b_size) end as paired_size,
            case when paired_cases > 0 then like_for_like_delta - (b_rate - a_rate) end as hidden_by_mix
        from {{ evidence }}
    )

    select
        *,
        b_rate - a_rate + least(hidden_by_mix, 0) - greatest(
            sqrt((b_below - a_above) ^ 2 + 2 * (1 - phi) * abs(b_below * a_above)),
            {{ tallymark.wilson_end('net_fall', 'paired_size', z, 1) }} - net_fall
        ) as least_delta,
        b_rate - a_rate + greatest(hidden_by_mix, 0) + greatest(
            sqrt((b_above - a_below) ^ 2 + 2 * (1 - phi) * abs(b_above * a_below)),
            {{ tallymark.wilson_end('net_rise', 'paired_size', z, 1) }} - net_rise
        ) as most_delta
    from margins
{% endmacro %}


{# The one-sided normal-mixture boundary. It is tightest at about 500 results a side. #}
{% macro sequential_z(level, a_n, b_n) -%}
    {%- set information = 'nullif(' ~ a_n ~ ' * ' ~ b_n ~ ' / greatest(' ~ a_n ~ ' + ' ~ b_n ~ ', 1) / 20, 0)' -%}
    sqrt(2 * (1 + 1 / {{ information }}) * ln(1 + sqrt(1 + {{ information }}) / (2 * {{ level }})))
{%- endmacro %}
