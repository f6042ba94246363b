with statistic as (
    select
        sum((sessions - expected) ^ 2 / nullif(expected, 0)) as chi_squared,
        count(*) - 1 as degrees_of_freedom,
        string_agg(
            format('%s has %s, not about %s', coalesce(label, 'an unseen arm'), sessions, round(expected)), '; '
            order by place
        ) filter (where place <= {{ threshold('top_versions') }}) as summary
    from {{ ref('test_arms') }}
    having sum(sessions) > 0
),

tested as (
    select
        *,
        {{ chi_squared_p('chi_squared', 'nullif(degrees_of_freedom, 0)') }} as p_value
    from statistic
)

select
    trim_scale(round(chi_squared, 9)) as chi_squared,
    degrees_of_freedom,
    p_value,
    coalesce(p_value < {{ threshold('sample_ratio_p') }}, false) as flagged,
    summary
from tested
