with findings as (
    select * from {{ ref('pattern_findings') }}
)

select
    procedure_id,
    lineage_id,
    {{ total('reviewed') }} as reviewed,
    {{ total('confirmed') }} as confirmed
from findings
group by procedure_id, lineage_id
