select release
from {{ ref('release_sessions') }}
inner join {{ ref('releases') }} as releases using (release)
where releases.release_order > (
    select b.release_order from {{ ref('compared_releases') }} as b
    where b.place = 2
)
order by releases.release_order desc
limit 1
