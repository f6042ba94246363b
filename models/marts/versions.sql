with versions as (
    select
        workspace,
        version_id,
        agent,
        release,
        config_hash,
        sum(runs)::bigint as sessions,
        min(first_at) as first_seen,
        max(last_at) as last_seen,
        (array_agg(first_session_id order by first_at, first_session_id))[1] as session_id
    from {{ ref('stg_version_runs') }}
    group by workspace, version_id, agent, release, config_hash
)

select
    workspace,
    versions.version_id,
    versions.agent,
    versions.release,
    versions.config_hash,
    coalesce(configs.config, '{}') as config,
    versions.sessions,
    versions.first_seen,
    versions.last_seen
from versions
inner join {{ ref('stg_sessions') }} as sessions using (workspace, session_id)
left join {{ ref('stg_configs') }} as configs using (workspace, config_key)
