select
    *,
    case
        when {{ param('pool') }} then first_value(version_id) over (partition by config_hash order by letter_order)
        else version_id
    end as arm_id
from {{ ref('lettered_versions') }}
