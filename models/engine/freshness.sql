{% set created_at = '(select created_at from ' ~ in_workspace('stg_workspaces') ~ ' as workspaces)' %}

{{ stale_times(param('workspace'), ref('stg_changes'), rollup_basis(created_at, ref('stg_deployment'))) }}
union all
select null, '{(,)}'
