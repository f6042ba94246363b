select
    arm_id as id,
    case when configs.is_counted then {{ version_label('configs.letter_order') }} end as label,
    coalesce(in_scope.version_ids, '{}') as version_ids,
    coalesce(in_scope.agent, selected.agent) as agent,
    {{ json_release('coalesce(in_scope.release, selected.release)') }} as release,
    configs.config_hash,
    configs.config - 'prompt' as config,
    configs.config -> 'prompt' as prompt,
    coalesce(in_scope.sessions, 0) as sessions,
    coalesce(in_scope.rated_sessions, 0) as checked,
    {{ json_instant('in_scope.first_at') }} as first_at,
    {{ json_instant('in_scope.last_at') }} as last_at,
    costs.cost_per_session_usd,
    costs.cost_per_followed_usd,
    costs.unpriced_calls,
    costs.partly_priced_calls,
    configs.letter_order
from {{ ref('version_configs') }} as configs
inner join {{ ref('version_costs') }} as costs using (arm_id)
left join {{ ref('versions_in_scope') }} as in_scope using (arm_id)
left join {{ ref('selected_versions') }} as selected using (arm_id)
