{# A's results are the audits of 30 times as many passes, and B's of 10 times as many fails. Each case ran twice. #}
{% set audits %}(
    select
        30 * a_n as checker_passes, 30 * a_n + 10 * b_n as measurable, 15 * a_n + 5 * b_n as independent_n,
        a_n as passed_n, a_n - a_passes as missed, b_n as failed_n, b_passes as false_alarms
) as audits{% endset %}

with given (a_passes, a_n, b_passes, b_n, broke, fixed) as (
    values
    (3, 9, 0, 10, 0, 600),
    (7, 12, 3, 15, 0, 0),
    (0, 10, 0, 10, 9, 2),
    (18, 25, 24, 30, 5, 3),
    (45, 80, 70, 85, 30, 7),
    (160, 400, 130, 350, 2, 40),
    (900, 2000, 1010, 2100, 60, 45),
    (1500, 2000, 100, 2000, 0, 0)
),

tested as (
    select
        *,
        {{ two_proportion_p('a_passes', 'a_n', 'b_passes', 'b_n') }} as p_value
    from given
),

adjusted as (
    {{ with_holm_adjustment('tested') }}
)

select
    array[a_passes, a_n, b_passes, b_n, broke, fixed] as example,
    p_value::float4,
    p_adjusted::float4,
    {{ exact_p('a_passes', 'a_n', 'b_passes', 'b_n', 'broke', 'fixed') }}::float4 as exact_p,
    {{ chi_squared_p('broke', 'fixed + 1') }}::float4 as chi_squared_p,
    {{ wilson_interval('a_passes', 'a_n') }} as wilson_interval,
    {{ sessions_needed('a_passes', 'a_n') }} as sessions_needed,
    {{ rate_variance('a_passes', 'a_n') }}::float4 as rate_variance,
    {{ pull('a_passes', 'a_n', '(a_passes + b_passes)', '(a_n + b_n)') }}::float4 as pull,
    {{ pull_variance('a_passes', 'a_n', '(a_passes + b_passes)', '(a_n + b_n)') }}::float4 as pull_variance,
    {{ growth('b_passes', 'a_passes') }}::float4 as growth,
    {{ mean_variance('') }}::float4 as mean_variance,
    {{ rose_beyond_chance('a_passes', 'a_n', 'b_passes', 'b_n', 3) }} as rose_among_three,
    {{ engine_relation('log_factorial') }}(a_n + 10) as log_factorial,
    {{ version_label('a_n') }} as label,
    (
        select {{ mix_adjusted_delta('a', 'm', 'b', 'n') }} from (values (a_passes, a_n, b_passes, b_n)) as strata (a, m, b, n)
    ) as mix_adjusted_delta,
    audited_interval,
    array[worth_below, worth_above]::float4[] as audits_worth
from adjusted
cross join lateral (select a_n as priced_calls, b_n as cost_usd, a_n * b_n as squared_cost) as costs
cross join lateral ({{ with_audited_rate(audits) }}) as audited
