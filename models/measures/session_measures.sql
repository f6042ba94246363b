with sessions as (
    select * from {{ ref('stg_sessions') }}
)

select
    {{ session_dimensions() }},
    1 as sessions,
    ({{ is_judged('status') }})::int as judged_sessions,
    (status = 'excluded')::int as excluded_sessions,
    ({{ is_in_progress('status') }})::int as in_progress_sessions,
    (status = 'failed')::int as failed_sessions,
    (config_hash is null)::int as untagged_sessions,
    started_at as first_at,
    started_at as last_at
from sessions
