{# Each side's results are scaled down to as many independent ones as they are worth, and then tested exactly. #}
{% macro with_evidence(rates, cases, sessions) %}
    with sums as materialized (
        {{ tallymark.case_sums(cases, sessions) }}
    ),

    counted as materialized (
        select
            *,
            a_passes::float8 / nullif(a_n, 0) as a_rate,
            b_passes::float8 / nullif(b_n, 0) as b_rate,
            a_passes - coalesce(paired_a_passes, 0) as a_lone_passes,
            a_n - coalesce(paired_a_n, 0) as a_lone_n,
            b_passes - coalesce(paired_b_passes, 0) as b_lone_passes,
            b_n - coalesce(paired_b_n, 0) as b_lone_n
        from {{ rates }}
        left join sums using (row_key)
    ),

    {% set lone = [
        'lone_couples', 'lone_pass_couples', 'lone_fail_couples',
        '(a_lone_passes + b_lone_passes)', '(a_lone_n + b_lone_n)',
    ] -%}

    sized as materialized (
        select
            *,
            a_n / {{ tallymark.design_effect('a_couples', 'a_n', 'a_couples', 'a_pass_couples', 'a_fail_couples', 'a_passes', 'a_n') }}
                as a_size,
            b_n / {{ tallymark.design_effect('b_couples', 'b_n', 'b_couples', 'b_pass_couples', 'b_fail_couples', 'b_passes', 'b_n') }}
                as b_size,
            a_lone_n / {{ tallymark.design_effect('a_lone_couples', 'a_lone_n', *lone) }} as a_lone_size,
            b_lone_n / {{ tallymark.design_effect('b_lone_couples', 'b_lone_n', *lone) }} as b_lone_size,
            coalesce(a_lone_passes / nullif(a_lone_n, 0), 0) as a_lone_rate,
            coalesce(b_lone_passes / nullif(b_lone_n, 0), 0) as b_lone_rate
        from counted
    ),

    scaled as materialized (
        select
            *,
            round(a_lone_size) as a_trials,
            round(b_lone_size) as b_trials,
            round(round(a_lone_size) * (1 - a_lone_rate)) as a_fails,
            round(round(b_lone_size) * (1 - b_lone_rate)) as b_fails,
            -- As many plain pairs as would give the same z.
            coalesce(round(falls * (falls + rises) / nullif(fall_variance, 0)), 0) as pairs_broke,
            coalesce(round(rises * (falls + rises) / nullif(fall_variance, 0)), 0) as pairs_fixed,
            coalesce(2 * a_lone_size * b_lone_size / nullif(a_lone_size + b_lone_size, 0), 0) as lone_weight
        from sized
    ),

    directed as materialized (
        select
            *,
            -- -1 if B has more fails than chance would give it, and 1 if it has fewer.
            sign(
                2 * (a_fails * b_trials - b_fails * a_trials) / greatest(a_trials + b_trials, 1)
                + pairs_fixed - pairs_broke
            ) as direction,
            -- Each paired case counts once, so neither its trials nor the cases that only one side ran can hide its change.
            (coalesce(paired_change, 0) + lone_weight * (b_lone_rate - a_lone_rate))
            / nullif(coalesce(paired_cases, 0) + lone_weight, 0) as like_for_like_delta,
            -- Less Newcombe's correction, so that a few pairs which agree do not look certain.
            (
                passes_by_passes - b_rate * passes_by_n - a_rate * n_by_passes + a_rate * b_rate * n_by_n
                - n_by_n / paired_cases / 2
            ) / nullif(
                sqrt(a_rate * (1 - a_rate) * b_rate * (1 - b_rate) / nullif(a_size * b_size, 0)) * a_n * b_n, 0
            ) as side_correlation
        from scaled
    )

    select
        *,
        round(least(a_size, b_size, a_n - a_repeats, b_n - b_repeats, a_sessions, b_sessions)) as fewest_cases,
        case direction
            when -1 then {{ tallymark.exact_p('a_fails', 'a_trials', 'b_fails', 'b_trials', 'pairs_broke', 'pairs_fixed') }}
            when 1 then {{ tallymark.exact_p('b_fails', 'b_trials', 'a_fails', 'a_trials', 'pairs_fixed', 'pairs_broke') }}
            else 1
        end as one_sided_p
    from directed
{% endmacro %}
