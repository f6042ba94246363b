{# Two-sided pooled z-test. The square of z is chi-squared with one degree of freedom. #}
{% macro default__two_proportion_p(a_passes, a_n, b_passes, b_n) -%}
    {%- set z_squared -%}
        coalesce(
            ({{ a_n }} + {{ b_n }}) * ({{ a_passes }}::float8 * {{ b_n }} - {{ b_passes }}::float8 * {{ a_n }}) ^ 2
            / nullif(
                {{ a_n }}::float8 * {{ b_n }} * ({{ a_passes }} + {{ b_passes }})
                * ({{ a_n }} + {{ b_n }} - {{ a_passes }} - {{ b_passes }}), 0
            ), 0
        )
    {%- endset -%}
    {{ tallymark.chi_squared_p(z_squared, 1) }}
{%- endmacro %}


{# Adds p_adjusted, by Holm's method, over the rows of `tests` that have a p_value. Rows are adjusted
   together where they agree on `among`. #}
{% macro with_holm_adjustment(tests, among='true') %}
    select
        *,
        case when p_value is not null then least(1, max(holm_product) over (partition by {{ among }} order by p_value)) end as p_adjusted
    from (
        select
            *,
            p_value * (count(p_value) over together - rank() over (together order by p_value) + 1) as holm_product
        from {{ tests }}
        window together as (partition by {{ among }})
    ) as products
{% endmacro %}


{# The n per side at which a change of flag_points from this rate would show. It is the change towards 50%,
   which is the harder one to see; with no rate to start from, it starts at 50%. #}
{% macro default__sessions_needed(passes, n) -%}
    (
        select ceil((
            ({{ tallymark.threshold('z') }} * sqrt((p + q) * (2 - p - q) / 2) + {{ tallymark.threshold('z_power') }} * sqrt(p * (1 - p) + q * (1 - q)))
            / nullif(p - q, 0)
        ) ^ 2)::bigint
        from (select coalesce(greatest({{ passes }}, {{ n }} - {{ passes }})::float8 / nullif({{ n }}, 0), 0.5) as p) as base,
            lateral (select greatest(p - {{ tallymark.threshold('flag_points') }} / 100.0, 0) as q) as changed
    )
{%- endmacro %}


{# An aggregate over strata: B's rate less A's in points, with each stratum weighted by both sides' n together.
   Only strata that both sides have can be compared. #}
{% macro mix_adjusted_delta(a_passes, a_n, b_passes, b_n) -%}
    {%- set shared = a_n ~ ' > 0 and ' ~ b_n ~ ' > 0' -%}
    {%- set weight = '(' ~ a_n ~ ' + ' ~ b_n ~ ')' -%}
    {%- set rates = [] -%}
    {%- for passes, n in [(b_passes, b_n), (a_passes, a_n)] -%}
        {#- Thirds that add up to an exact half must still round as one: hence the long scale, then the cut. -#}
        {%- set weighted = 'round(sum(' ~ weight ~ ' * ' ~ passes ~ '::numeric(60, 40) / ' ~ n ~ ') filter (where ' ~ shared ~ '), 30)' -%}
        {%- do rates.append(tallymark.percent(weighted, tallymark.total(weight, shared))) -%}
    {%- endfor -%}
    case when not ({{ tallymark.is_thin(tallymark.total(a_n, shared)) }} or {{ tallymark.is_thin(tallymark.total(b_n, shared)) }})
        then {{ rates[0] }} - {{ rates[1] }}
    end
{%- endmacro %}
