{% set most = marked('newest_records', 2000) %}

with sessions as (
    select * from {{ in_workspace('stg_sessions') }} as sessions
    order by day desc, started_at desc
    limit {{ most }}
),

calls as (
    select * from {{ in_workspace('int_real_calls') }} as calls
    order by day desc, called_at desc
    limit {{ most }}
)

select
    attributes,
    jsonb_build_object('channel', channel) as dimensions
from sessions
union all
select
    attributes,
    jsonb_build_object('purpose', purpose, 'model', model, 'provider', provider) as dimensions
from calls
