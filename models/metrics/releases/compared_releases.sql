with b as (
    select coalesce({{ param('b') }}, (
        select release from {{ ref('rated_releases') }}
        order by release_order desc limit 1
    )) as release
),

a as (
    select coalesce({{ param('a') }}, (
        select rated.release from {{ ref('rated_releases') }} as rated
        where rated.release_order < (
            select releases.release_order from {{ ref('releases') }} as releases
            where releases.release = (select b.release from b)
        )
        order by rated.release_order desc limit 1
    )) as release
)

select
    'a' as side,
    release
from a
union all
select
    'b' as side,
    release
from b
