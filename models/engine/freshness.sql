{% set zone = requested('workspace_zone') %}
{% set created_at = '(select created_at from ' ~ in_workspace('stg_workspaces') ~ ' as workspaces)' %}

select
    states.*,
    {{ zone }} as zone
from (
    {{ stale_times(param('workspace'), ref('stg_changes'), rollup_basis(created_at, zone, ref('stg_deployment'))) }}
    union all
    select null, '{}', '{}', '{}', '{(,)}'
) as states
