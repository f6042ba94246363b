with runs as (
    select
        *,
        ({{ matches(['agent', 'test']) }}) is true as is_counted
    from {{ in_workspace('stg_version_runs') }} as runs
),

firsts as (
    select distinct on (version_id) *
    from runs
    order by version_id asc, is_counted desc, first_at asc, first_session_id asc
)

select
    version_id,
    agent,
    release,
    config_hash,
    first_session_id,
    is_counted,
    row_number() over (order by is_counted desc, first_at asc, first_session_id asc) as letter_order
from firsts
