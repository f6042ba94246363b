select
    workspace,
    session_id,
    procedure_id,
    procedures.procedure_name,
    checks.day,
    checks.started_at,
    {{ dimensions('checks') }},
    checks.applicable,
    checks.excluded_reason,
    checks.goal_reached,
    checks.is_rated,
    checks.checked_result,
    checks.result,
    checks.findings,
    checks.suppressed,
    checks.score,
    checks.case_id,
    checks.attributes
from {{ ref('int_checks') }} as checks
left join {{ ref('int_procedures') }} as procedures using (workspace, procedure_id)
