with mentions as (
    select
        workspace,
        procedure_id,
        procedure_name,
        last_at,
        last_session_id,
        null::bigint as sequence
    from {{ ref('stg_procedure_runs') }}
    union all
    select
        workspace,
        procedure_id,
        procedure_name,
        null as last_at,
        null as last_session_id,
        sequence
    from {{ ref('stg_published_procedures') }}
)

select distinct on (workspace, procedure_id)
    workspace,
    procedure_id,
    coalesce(procedure_name, procedure_id) as procedure_name
from mentions
order by
    workspace asc,
    procedure_id asc,
    mentions.procedure_name is null asc,
    last_at desc nulls last,
    last_session_id desc,
    sequence desc
