with arms as (
    select
        *,
        sum(sessions) over () * weight / sum(weight) over () as expected
    from {{ ref('test_arms') }}
),

statistic as (
    select
        sum((sessions - expected) ^ 2 / nullif(expected, 0)) as chi_squared,
        count(*) - 1 as degrees_of_freedom,
        json_agg(
            json_build_object(
                'config_hash', config_hash,
                'label', label,
                'sessions', sessions,
                'weight', weight,
                'expected', trim_scale(round(expected, 1))
            )
            order by place
        ) as arms
    from arms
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
    coalesce(p_value < {{ var('sample_ratio_p') }}, false) as flagged,
    arms
from tested
