with releases as (
    select * from {{ ref('releases') }}
),

rated_releases as (
    select * from {{ ref('rated_releases') }}
),

b as (
    select coalesce({{ param('b') }}, (
        select release from rated_releases
        order by release_order desc limit 1
    )) as release
),

a as (
    select coalesce({{ param('a') }}, (
        select rated.release from rated_releases as rated
        where
            rated.release_order < (
                select releases.release_order from releases
                where releases.release = (select b.release from b)
            )
        order by rated.release_order desc limit 1
    )) as release
)

select
    both_releases.place,
    release,
    releases.release_order,
    releases.is_published,
    releases.is_ordered_by_sessions
from (values (1, (select release from a)), (2, (select release from b))) as both_releases (place, release)
left join releases using (release)
