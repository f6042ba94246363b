with verdicts as (
    {{ with_lineage('stg_verdicts') }}
),

latest as (
    select distinct on (workspace, procedure_id, lineage_id, failure_mode) *
    from verdicts
    order by workspace asc, procedure_id asc, lineage_id asc, failure_mode asc, sequence desc
)

select
    workspace,
    procedure_id,
    lineage_id,
    max(verdict) filter (where failure_mode is null) as lineage_verdict,
    jsonb_object_agg(failure_mode, verdict) filter (where failure_mode is not null) as mode_verdicts
from latest
where verdict is not null
group by workspace, procedure_id, lineage_id
