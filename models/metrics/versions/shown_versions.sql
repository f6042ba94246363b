with costs as (
    select arm_id, {{ sums_of('session_cost_measures') }}
    from ({{ summed('session_cost_measures', by=['version_id'], ignoring=['procedure']) }}) as sums
    inner join {{ ref('pooled_versions') }} using (version_id)
    group by arm_id
)

select
    arms.*,
    selected.place,
    page.arm_id is not null as is_on_page,
    case when arms.is_counted then {{ version_label('arms.letter_order') }} end as label,
    coalesce((
        select configs.config from {{ in_workspace('stg_configs') }} as configs
        where
            configs.config_key = (
                select sessions.config_key from {{ in_workspace('stg_sessions') }} as sessions
                where sessions.session_id = arms.first_session_id
            )
    ), '{}') as config,
    {{ session_cost_columns('costs.session_', 'arms.rated_sessions', 'arms.followed_sessions') }}
from {{ ref('selected_versions') }} as selected
full join {{ ref('version_page') }} as page using (arm_id)
inner join {{ ref('version_arms') }} as arms using (arm_id)
left join costs using (arm_id)
