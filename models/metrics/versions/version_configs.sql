with shown as (
    select arm_id from {{ ref('version_page') }}
    union
    select arm_id from {{ ref('selected_versions') }}
)

select
    shown.arm_id,
    versions.letter_order,
    versions.is_counted,
    versions.config_hash,
    coalesce((
        select configs.config from {{ in_workspace('stg_configs') }} as configs
        where
            configs.config_key = (
                select sessions.config_key from {{ in_workspace('stg_sessions') }} as sessions
                where sessions.session_id = versions.first_session_id
            )
    ), '{}') as config
from shown
inner join {{ ref('lettered_versions') }} as versions on shown.arm_id = versions.version_id
