with rated as (
    select
        version_id,
        {{ total('sessions') }} as sessions,
        {{ total('sessions_followed') }} as followed
    from {{ ref('version_checks') }}
    group by version_id
),

costs as (
    {{ summed('session_cost_measures', by=['version_id'], ignoring=['procedure']) }}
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
    {{ session_cost_columns('costs.session_cost_usd', 'costs.session_unpriced_calls', 'rated.sessions', 'rated.followed') }},
    versions.letter_order
from {{ ref('versions_in_scope') }} as counts
inner join {{ ref('lettered_versions') }} as versions using (version_id)
inner join {{ ref('version_configs') }} as configs using (version_id)
left join rated using (version_id)
left join costs using (version_id)
