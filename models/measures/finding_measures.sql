with findings as (
    select * from {{ ref('int_findings') }}
    where is_rated
)

select
    {{ session_dimensions() }},
    procedure_id,
    wording_key,
    rule_id,
    failure_mode,

    (not is_suppressed)::int as findings,
    (not is_suppressed and status = 'violated')::int as violations,
    is_suppressed::int as suppressed,
    (suppressing_verdict is not distinct from 'checker_wrong' and override_correct is null)::int as checker_wrong,
    (not is_suppressed and override_correct is null)::int as unreviewed,
    (override_correct is not null)::int as reviewed,
    (override_correct is true)::int as confirmed
from findings
