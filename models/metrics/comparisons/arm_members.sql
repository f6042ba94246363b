with compared_releases as (
    select * from {{ ref('compared_releases') }}
),

selected_versions as (
    select * from {{ ref('selected_versions') }}
),

pooled_versions as (
    select * from {{ ref('pooled_versions') }}
)

select
    place,
    release as member,
    release
from compared_releases
where not {{ is_comparing_versions() }}
union all
select
    selected_versions.place,
    pooled_versions.version_id as member,
    selected_versions.release
from selected_versions
inner join pooled_versions using (arm_id)
where {{ is_comparing_versions() }}
