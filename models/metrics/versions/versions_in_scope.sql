select
    version_id,
    {{ total('sessions') }} as sessions,
    {{ total('untagged') }} as untagged,
    min(first_at) as first_at,
    max(last_at) as last_at
from {{ ref('version_sessions') }}
where {{ matches(['test']) }}
group by version_id
