with versions as (
    select
        selected.agent,
        selected.release,
        configs.config
    from {{ ref('selected_versions') }} as selected
    inner join {{ ref('version_configs') }} as configs using (arm_id)
),

config_keys as (
    select distinct jsonb_object_keys(config) collate "C" as name from versions
)

select
    1 as place,
    'agent' as name
from versions
having count(distinct coalesce(agent, '')) > 1
union all
select
    2 as place,
    'release' as name
from versions
having count(distinct coalesce(release, '')) > 1
union all
select
    3 as place,
    config_keys.name
from config_keys
cross join versions
group by config_keys.name
having count(distinct coalesce(versions.config -> config_keys.name, 'null')) > 1
