with checks as (
    select
        {{ arm_member() }} as member,
        case_id,
        session_id,
        started_at,
        procedure_id,
        result,
        wording_keys,
        statuses,
        suppressed_keys
    from {{ in_request('int_checks') }} as checks
    where case_id is not null and is_rated and {{ is_in_an_arm(arm_member()) }}
)

select
    *,
    hash_record_extended((member, procedure_id, result, wording_keys, statuses, suppressed_keys), 0) as shape
from checks
