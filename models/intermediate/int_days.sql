select
    days.workspace,
    days.day,
    coalesce(days.sessions_stamp, '') as sessions_stamp,
    coalesce(days.calls_stamp, '') as calls_stamp,
    workspaces.verdicts_stamp,
    workspaces.patterns_stamp,
    workspaces.prices_stamp || (select md5(model_prices::text) from {{ ref('stg_deployment') }}) as prices_stamp
from {{ ref('stg_days') }} as days
inner join {{ ref('stg_workspaces') }} as workspaces using (workspace)
