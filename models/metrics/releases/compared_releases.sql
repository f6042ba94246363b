with rated as (
    select * from {{ ref('rated_releases') }}
),

b as (
    select coalesce({{ param('b') }}, (select release from rated order by release_order desc limit 1)) as release
),

before_b as (
    select * from rated
    where release_order < (select release_order from {{ ref('releases') }} inner join b using (release))
),

sides as (
    select 1 as place, coalesce({{ param('a') }}, (select release from before_b order by release_order desc limit 1)) as release
    union all
    select 2, release from b
)

select place, release, release_order, is_published, is_ordered_by_sessions from sides
left join {{ ref('releases') }} using (release)
