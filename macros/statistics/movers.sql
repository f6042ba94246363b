{# Whether a squared z score is beyond chance, when so many parts share the chance of a false mover. #}
{% macro is_beyond_chance(z_squared, parts) -%}
    {{ tallymark.chi_squared_p(z_squared, 1) }} < {{ tallymark.threshold('mover_p') }} / {{ parts }}
{%- endmacro %}


{# With a pass and a fail added, so that a small part that passed every time still has some. #}
{% macro rate_variance(passes, n) -%}
    (({{ passes }} + 1)::float8 * ({{ n }} - ({{ passes }}) + 1) / ({{ n }} + 2)::float8 ^ 3)
{%- endmacro %}


{# How far a part's checks move the whole's rate from where it would be if they went like all checks. #}
{% macro pull(passes, n, whole_passes, whole_n) -%}
    (({{ passes }} - {{ n }} * {{ whole_passes }}::float8 / {{ whole_n }}) / {{ whole_n }})
{%- endmacro %}


{% macro pull_variance(passes, n, whole_passes, whole_n) -%}
    (
        select (
            (1 - share) ^ 2 * greatest({{ passes }} * (1 - rate) ^ 2 + ({{ n }} - {{ passes }}) * rate ^ 2, {{ n }} * rate * (1 - rate))
            + share ^ 2 * ({{ whole_n }} - {{ n }}) * rate * (1 - rate)
        ) / {{ whole_n }} ^ 2
        from (select {{ n }}::float8 / {{ whole_n }} as share, {{ whole_passes }}::float8 / {{ whole_n }} as rate) as ratios
    )
{%- endmacro %}


{# The logarithm of a ratio; null unless both are above zero. #}
{% macro growth(current, prior) -%}
    ln(nullif({{ current }}, 0)::float8 / nullif({{ prior }}, 0)::float8)
{%- endmacro %}


{# The variance of the logarithm of a mean cost, from columns with this prefix. A few calls that happen to cost the
   same prove little, so one more of a very different cost is assumed. #}
{% macro mean_variance(prefix) -%}
    (
        {{ prefix }}squared_cost::float8 / nullif({{ prefix }}cost_usd, 0)::float8 ^ 2
        - 1 / nullif({{ prefix }}priced_calls, 0)::float8 + 4 / nullif({{ prefix }}priced_calls, 0)::float8 ^ 2
    )
{%- endmacro %}


{# Of parts with the very same `sums`, such as a model and its provider, one is enough. Each release brings new versions,
   so one that is only new is named only if nothing else explains the change. #}
{% macro best_movers(parts, sums, strength) -%}
    select * from (
        select *, row_number() over (order by is_only_a_new_version, {{ strength }} desc, by, value) as place
        from (select distinct on ({{ sums }}) * from {{ parts }} order by {{ sums }}, by = 'version', by, value) as different
    ) as ranked
    where not is_only_a_new_version or place = 1
    order by place
    limit {{ tallymark.threshold('top_movers') }}
{%- endmacro %}
