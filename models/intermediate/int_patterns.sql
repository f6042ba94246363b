with patterns as (
    {{ with_lineage('stg_patterns') }}
)

select distinct on (workspace, procedure_id, lineage_id)
    workspace,
    procedure_id,
    lineage_id,
    name,
    theme
from patterns
order by workspace asc, procedure_id asc, lineage_id asc, sequence desc
