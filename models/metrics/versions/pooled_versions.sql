with versions as (
    select * from {{ ref('lettered_versions') }}
)

select
    *,
    version_id as arm_id
from versions
where {{ param('pool') }} is not true
union all
select
    *,
    first_value(version_id) over (partition by config_hash order by letter_order) as arm_id
from versions
where {{ param('pool') }}
