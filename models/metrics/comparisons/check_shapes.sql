with shapes as (
    select
        {{ arm_member() }} as member,
        procedure_id,
        result,
        wording_keys,
        statuses,
        suppressed_keys,
        array_agg(case_id) as case_ids
    from {{ in_request('int_checks') }} as checks
    where
        case_id is not null and is_rated and {{ is_in_an_arm(arm_member()) }}
        -- A release that is compared with itself has no pairs.
        and (select count(distinct members.member) = count(members.member) from {{ ref('arm_members') }} as members)
    group by 1, 2, 3, 4, 5, 6, {{ by_hashing() }}
)

select
    *,
    row_number() over by_result as shape,
    rank() over by_result as first_with_result
from shapes
window by_result as (order by member, procedure_id, result collate "C")
