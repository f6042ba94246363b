with alike_cases as (
    select
        trials,
        followed,
        count(*) as cases
    from {{ ref('case_standings') }}
    group by trials, followed
),

-- C(followed, k) / C(trials, k) is the product of k fractions, each the chance that one more trial passes.
chances as (
    select
        k,
        cases,
        case
            when followed >= k
                then exp(sum(ln(greatest(followed - k + 1, 1)::float8 / (trials - k + 1))) over each_case)
            else 0
        end as chance
    from alike_cases
    cross join generate_series(1, (select least(min(counts.trials), 8)::int from alike_cases as counts)) as k
    window each_case as (partition by trials, followed order by k)
)

select
    k,
    -- Rounded twice, so that a float just short of an exact half still rounds up.
    trim_scale(round(round((100 * sum(cases * chance) / sum(cases))::numeric, 10), 1)) as pct
from chances
group by k
