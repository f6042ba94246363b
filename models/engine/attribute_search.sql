with crowded as (
    select min(name) as name
    from {{ ref('freshness') }}, unnest(crowded) as name
    where {{ param('attributes') }} ? name
    having count(*) > 0
),

sessions as materialized (
    select
        name,
        array({{ ids_with_attribute('stg_sessions', 'session_id', 'crowded.name') }}) as session_ids
    from crowded
)

select
    session_ids,
    array(
        select call_id from {{ in_workspace('stg_model_calls') }} as calls
        where calls.session_id = any(sessions.session_ids) and calls.session_id is not null
        union
        {{ ids_with_attribute('stg_model_calls', 'call_id', 'sessions.name') }}
    ) as call_ids
from sessions
where {{ param('attributes') }} is not null
