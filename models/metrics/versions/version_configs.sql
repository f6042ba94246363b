select
    versions.version_id,
    coalesce((
        select configs.config from {{ in_workspace('stg_configs') }} as configs
        where configs.config_key = (
            select sessions.config_key from {{ in_workspace('stg_sessions') }} as sessions
            where sessions.session_id = versions.first_session_id
        )
    ), '{}') as config
from {{ ref('lettered_versions') }} as versions
where versions.version_id in (
    select version_id from {{ ref('versions_in_scope') }}
    union all
    select version_id from {{ ref('selected_versions') }}
)
