{# A couple is two results of one case on one side, counted in both orders. A case is paired if both sides ran it,
   and lone if only one did. #}
{% macro case_sums(cases, sessions) %}
    with tallies as (
        select row_key, cases::float8, a_passes::float8, a_n::float8, b_passes::float8, b_n::float8
        from {{ cases }}
        where a_n + b_n > 0
    ),

    paired as (
        select
            *,
            -- 1 for a plain pair that broke, and -1 for one that was fixed.
            2 * (a_passes * b_n - b_passes * a_n) / (a_n + b_n) as fall,
            4 * a_n * b_n * (a_passes + b_passes) * (a_n - a_passes + b_n - b_passes)
            / ((a_n + b_n) ^ 2 * (a_n + b_n - 1)) as chance_variance
        from tallies
        where a_n > 0 and b_n > 0
    ),

    paired_sums as (
        select
            row_key,
            sum(cases) as paired_cases,
            sum(cases * a_passes) as paired_a_passes,
            sum(cases * a_n) as paired_a_n,
            sum(cases * b_passes) as paired_b_passes,
            sum(cases * b_n) as paired_b_n,
            sum(cases * (b_passes / b_n - a_passes / a_n)) as paired_change,
            sum(cases * greatest(fall, 0)) as falls,
            sum(cases * greatest(-fall, 0)) as rises,
            -- The first is too small if a side has fewer trials and fails are rare; the second if trials move together.
            greatest(sum(cases * fall ^ 2), sum(cases * chance_variance)) as fall_variance,
            sum(cases * a_passes * b_passes) as passes_by_passes,
            sum(cases * a_passes * b_n) as passes_by_n,
            sum(cases * a_n * b_passes) as n_by_passes,
            sum(cases * a_n * b_n) as n_by_n
        from paired
        group by row_key
    ),

    couples as (
        select
            row_key,
            sides.side,
            a_n = 0 or b_n = 0 as is_lone,
            cases * (sides.n - 1) as repeats,
            null::numeric as sessions,
            cases * sides.n * (sides.n - 1) as couples,
            cases * sides.passes * (sides.passes - 1) as pass_couples,
            cases * (sides.n - sides.passes) * (sides.n - sides.passes - 1) as fail_couples
        from tallies
        cross join lateral (values ('a', a_passes, a_n), ('b', b_passes, b_n)) as sides (side, passes, n)
        where sides.n > 0
        {%- if sessions %}
        union all
        select row_key, side, true as is_lone, null as repeats, sessions, couples, pass_couples, fail_couples
        from {{ sessions }}
        {%- endif %}
    ),

    couple_sums as (
        select
            row_key,
            count(repeats) > 0 as has_cases,
            {%- for side in ['a', 'b'] %}
            sum(repeats) filter (where side = '{{ side }}') as {{ side }}_repeats,
            sum(sessions) filter (where side = '{{ side }}') as {{ side }}_sessions,
            sum(couples) filter (where side = '{{ side }}') as {{ side }}_couples,
            sum(pass_couples) filter (where side = '{{ side }}') as {{ side }}_pass_couples,
            sum(fail_couples) filter (where side = '{{ side }}') as {{ side }}_fail_couples,
            sum(couples) filter (where side = '{{ side }}' and is_lone) as {{ side }}_lone_couples,
            {%- endfor %}
            sum(couples) filter (where is_lone) as lone_couples,
            sum(pass_couples) filter (where is_lone) as lone_pass_couples,
            sum(fail_couples) filter (where is_lone) as lone_fail_couples
        from couples
        group by row_key
    )

    select * from couple_sums
    left join paired_sums using (row_key)
{% endmacro %}


{# Rao and Scott's design effect: 1 + the correlation within a case x the other results that a result's case has.
   Where all passed or all failed, nothing shows that trials differ, so the correlation is taken as 1. #}
{% macro design_effect(side_couples, side_n, couples, pass_couples, fail_couples, passes, n) -%}
    {%- set others = side_couples ~ ' / nullif(' ~ side_n ~ ', 0)' -%}
    {%- set other_passes = pass_couples ~ ' / nullif(' ~ passes ~ ', 0)' -%}
    {%- set other_fails = fail_couples ~ ' / nullif(' ~ n ~ ' - ' ~ passes ~ ', 0)' -%}
    case when {{ side_couples }} > 0
        then 1 + least(
            {{ others }} * greatest(0, coalesce({{ n }} * ({{ other_passes }} + {{ other_fails }}) / {{ couples }} - 1, 1)),
            greatest({{ others }}, {{ other_passes }}, {{ other_fails }})
        )
        else 1
    end
{%- endmacro %}


{% macro couples(n) -%}
    (({{ n }}) * ({{ n }} - 1))::int
{%- endmacro %}


{% macro summed_couples(cases, by) -%}
    select
        {{ by }},
        sum(n * (n - 1))::float8 as case_couples,
        sum(passes * (passes - 1))::float8 as pass_couples,
        sum((n - passes) * (n - passes - 1))::float8 as fail_couples
    from {{ cases }}
    group by {{ by }}
{%- endmacro %}
