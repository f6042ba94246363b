with rated as (
    select
        version_id,
        {{ total('sessions') }} as sessions,
        {{ total('sessions_followed') }} as followed
    from {{ ref('version_checks') }}
    group by version_id
),

costs as (
    select
        version_id,
        {{ total('session_calls') }} as calls,
        {{ total('session_priced_calls') }} as priced_calls,
        sum(session_cost_usd) as cost_usd
    from ({{ windowed('daily_session_costs', by=['version_id'], filters=session_filters()) }}) as days
    group by version_id
)

select
    version_id as id,
    {{ version_label('versions.letter_order') }} as label,
    versions.agent,
    {{ json_release('versions.release') }} as release,
    versions.config_hash,
    configs.config - 'prompt' as config,
    configs.config -> 'prompt' as prompt,
    counts.sessions,
    coalesce(rated.sessions, 0) as checked,
    {{ json_instant('counts.first_at') }} as first_at,
    {{ json_instant('counts.last_at') }} as last_at,
    {{ session_cost_columns('costs', 'rated.sessions', 'rated.followed') }},
    versions.letter_order
from {{ ref('versions_in_scope') }} as counts
inner join {{ ref('lettered_versions') }} as versions using (version_id)
inner join {{ ref('version_configs') }} as configs using (version_id)
left join rated using (version_id)
left join costs using (version_id)
