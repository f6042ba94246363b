with shapes as (
    select distinct
        shape,
        member,
        procedure_id,
        result,
        wording_keys,
        statuses,
        suppressed_keys
    from {{ ref('case_checks') }}
)

select
    shapes.*,
    pairings.candidate,
    pairings.side
from shapes
inner join {{ ref('arm_members') }} as arm_members using (member)
inner join {{ ref('arm_pairings') }} as pairings using (place)
-- A release that is compared with itself has no pairs.
where (select count(distinct members.member) = count(members.member) from {{ ref('arm_members') }} as members)
