with decisions as (
    select * from {{ ref('decisions') }}
),

overall as (
    select * from {{ ref('comparisons') }}
    where kind = 'overall'
),

best as (
    select candidate as place
    from decisions
    inner join overall using (candidate)
    where decisions.decision = 'better'
    order by overall.b_passes::numeric / overall.b_n desc, candidate asc
    limit 1
),

-- Sessions that do not follow the split put even a fall in doubt.
winner as (
    select place from best
    union all
    select 1 as place from decisions
    having bool_and(decision = 'worse') and not exists (
        select from {{ ref('sample_ratio') }}
        where flagged
    )
)

select arm_id from {{ ref('selected_versions') }}
inner join winner using (place)
