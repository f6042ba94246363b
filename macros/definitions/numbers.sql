{# An exact quotient, a half rounded away from zero; null over zero.
   Cutting the quotient one digit further is all that rounding needs, so nothing is rounded twice. #}
{% macro divide(numerator, denominator, places=0) -%}
    round(div(({{ numerator }}) * 1e{{ places + 1 }}, nullif({{ denominator }}, 0)) * 1e-{{ places + 1 }}, {{ places }})
{%- endmacro %}


{% macro default__percent(part, whole) -%}
    {{ tallymark.divide('100.0 * (' ~ part ~ ')', whole) }}::bigint
{%- endmacro %}


{% macro default__percent_change(current, prior) -%}
    {{ tallymark.percent(current ~ ' - ' ~ prior, prior) }}
{%- endmacro %}


{# A sum of counts: 0 over no rows. #}
{% macro total(count, where=none) -%}
    coalesce(sum({{ count }}){% if where %} filter (where {{ where }}){% endif %}, 0)::bigint
{%- endmacro %}


{# Money is rounded here, once, on its way out. #}
{% macro usd(amount, over=1) -%}
    trim_scale({{ tallymark.divide(amount, over, 6) }})
{%- endmacro %}


{% macro two_significant_digits(number) -%}
    case when {{ number }} > 0 then round({{ number }}::numeric, 1 - floor(log({{ number }}))::int)::float8 else 0 end
{%- endmacro %}
