-- A row is so many cases with these results on each side. Without ids, it is one tally of unrelated results.
with given (family, row_key, kind, has_ids, cases, a_passes, a_n, b_passes, b_n) as (
    values
    (1, 'a plain fall', 'procedure', false, 1, 90, 100, 75, 100),
    (1, 'a plain rise', 'procedure', false, 1, 33, 70, 61, 90),
    (1, 'all checks', 'overall', false, 1, 240, 300, 236, 310),
    (1, 'a flawless step', 'step', false, 1, 100, 100, 90, 90),
    (1, 'a small fall among many', 'step', false, 1, 8000, 10000, 7600, 10000),
    (1, 'a small rise among many', 'step', false, 1, 7600, 10000, 7900, 10000),
    (1, 'a fall within chance', 'step', false, 1, 40, 50, 33, 48),
    (1, 'a thin side', 'step', false, 1, 3, 9, 25, 26),
    (1, 'no results in B', 'step', false, 1, 80, 100, 0, 0),
    (1, 'no results in A', 'step', false, 1, 0, 0, 1, 30),
    (1, 'new violations', 'never', false, 1, 300, 300, 291, 300),
    (2, 'one procedure', 'procedure', false, 1, 41, 50, 44, 55),
    (2, 'its checks', 'overall', false, 1, 41, 50, 44, 55),
    (3, 'pairs', 'rate', true, 20, 1, 1, 1, 1),
    (3, 'pairs', 'rate', true, 16, 0, 1, 0, 1),
    (3, 'pairs', 'rate', true, 12, 1, 1, 0, 1),
    (3, 'pairs', 'rate', true, 2, 0, 1, 1, 1),
    (3, 'pairs that agree', 'rate', true, 32, 1, 1, 1, 1),
    (3, 'pairs that agree', 'rate', true, 8, 0, 1, 0, 1),
    (3, 'pairs that agree', 'rate', true, 2, 0, 1, 1, 1),
    (3, 'repeated cases', 'rate', true, 9, 4, 4, 0, 0),
    (3, 'repeated cases', 'rate', true, 7, 2, 5, 0, 0),
    (3, 'repeated cases', 'rate', true, 5, 0, 3, 0, 0),
    (3, 'repeated cases', 'rate', true, 11, 0, 0, 3, 3),
    (3, 'repeated cases', 'rate', true, 6, 0, 0, 1, 4),
    (3, 'repeated cases', 'rate', true, 8, 0, 0, 0, 2),
    (3, 'repeated and paired', 'rate', true, 14, 3, 4, 2, 3),
    (3, 'repeated and paired', 'rate', true, 9, 5, 5, 1, 4),
    (3, 'repeated and paired', 'rate', true, 6, 0, 2, 2, 5),
    (3, 'repeated and paired', 'rate', true, 8, 3, 3, 3, 3),
    (3, 'repeated and paired', 'rate', true, 7, 2, 3, 0, 0),
    (3, 'repeated and paired', 'rate', true, 5, 0, 2, 0, 0),
    (3, 'repeated and paired', 'rate', true, 12, 0, 0, 4, 4),
    (3, 'repeated and paired', 'rate', true, 3, 0, 0, 0, 3),
    (3, 'flaky pairs', 'rate', true, 19, 2, 4, 3, 5),
    (3, 'flaky pairs', 'rate', true, 11, 1, 3, 3, 4),
    (3, 'flaky pairs', 'rate', true, 4, 2, 3, 1, 2),
    (3, 'flaky pairs', 'rate', true, 6, 0, 0, 1, 1),
    (3, 'flaky pairs', 'rate', true, 5, 0, 1, 0, 0),
    (3, 'three cases, often run', 'rate', true, 3, 200, 200, 160, 200),
    (3, 'one large case', 'rate', true, 1, 0, 12, 0, 9),
    (3, 'one large case', 'rate', true, 60, 1, 1, 0, 0),
    (3, 'one large case', 'rate', true, 50, 0, 0, 1, 1),
    (3, 'easy cases hide a fall', 'rate', true, 20, 1, 1, 0, 1),
    (3, 'easy cases hide a fall', 'rate', true, 40, 1, 1, 1, 1),
    (3, 'easy cases hide a fall', 'rate', true, 40, 0, 1, 0, 1),
    (3, 'easy cases hide a fall', 'rate', true, 200, 0, 0, 1, 1),
    (4, 'audits that fell', 'procedure', false, 1, 800, 1000, 800, 1000),
    (4, 'a small audited fall', 'procedure', false, 1, 80000, 100000, 80000, 100000),
    (4, 'a step beside audits', 'step', false, 1, 80, 100, 80, 100),
    (5, 'audits beside a never rule', 'procedure', false, 1, 800, 1000, 800, 1000),
    (5, 'a never rule beside audits', 'never', false, 1, 300, 300, 295, 300)
),

audits (row_key, audit_points, a_audited_rate, a_worth_n, b_audited_rate, b_worth_n) as (
    values
    ('audits that fell', -20, 0.8, 100, 0.6, 120),
    ('audits beside a never rule', -10, 0.8, 100, 0.7, 100),
    ('a small audited fall', -4, 0.8, 9000, 0.76, 9000)
),

rates as (
    select
        row_key,
        family,
        kind,
        sum(cases * a_passes) as a_passes,
        sum(cases * a_n) as a_n,
        sum(cases * b_passes) as b_passes,
        sum(cases * b_n) as b_n
    from given
    group by row_key, family, kind
),

tallies as (
    select * from given
    where has_ids
),

decisions as (
    {{ decided('rates', 'tallies', tolerance=param('tolerance'), sequential=is_sequential(), audits='audits') }}
)

select
    row_key as example,
    decision,
    cases_needed,
    fewest_cases,
    delta_interval,
    array[a_size, b_size]::float4[] as sizes,
    array[a_lone_size, b_lone_size, pairs_broke, pairs_fixed]::float4[] as tested_as,
    array[least_delta, like_for_like_delta, most_delta]::float4[] as deltas,
    one_sided_p::float4,
    p_threshold::float4,
    case when audit_p is not null then array[a_audit_size, b_audit_size, audit_p, audit_share]::float4[] end as audit_test,
    ({{ p_value_allowing_for_cases() }})::float4 as p_value
from decisions
