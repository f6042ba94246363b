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
),

sessions as (
    select workspace, session_id, config_key from {{ ref('stg_sessions') }}
)

select {{ contract_columns(config="coalesce(config, '{}')") }}
from versions
inner join sessions using (workspace, session_id)
left join {{ ref('stg_configs') }} using (workspace, config_key)
