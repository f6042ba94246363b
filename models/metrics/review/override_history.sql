select
    *,
    correct is not null and sequence = max(sequence) over (partition by session_id, procedure_id, rule_id) as in_force
from {{ in_workspace('stg_overrides') }} as overrides
