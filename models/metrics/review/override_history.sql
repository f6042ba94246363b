with overrides as (
    select * from {{ in_workspace('stg_overrides') }} as overrides
)

select
    *,
    correct is not null and sequence = max(sequence) over by_finding as in_force
from overrides
window by_finding as (partition by session_id, procedure_id, rule_id)
