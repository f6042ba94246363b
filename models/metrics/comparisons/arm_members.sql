select place, release as member, release from {{ ref('compared_releases') }}
where not {{ is_comparing_versions() }}
union all
select selected.place, versions.version_id as member, selected.release
from {{ ref('selected_versions') }} as selected
inner join {{ ref('pooled_versions') }} as versions using (arm_id)
where {{ is_comparing_versions() }}
