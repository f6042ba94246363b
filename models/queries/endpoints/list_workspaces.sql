with answer as (
    select array(select workspace from {{ ref('stg_workspaces') }} order by workspace) as workspaces
)

select
    200 as status,
    to_json(answer) as body
from answer
