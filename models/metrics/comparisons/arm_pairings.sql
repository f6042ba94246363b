select
    arms.place as candidate,
    case members.place when 1 then 'a' else 'b' end as side,
    members.member
from {{ ref('arms') }} as arms
inner join {{ ref('arm_members') }} as members on members.place in (1, arms.place)
where arms.place > 1
