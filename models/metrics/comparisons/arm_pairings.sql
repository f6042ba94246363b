select
    arms.place as candidate,
    side,
    case side when 'a' then 1 else arms.place end as place
from {{ ref('arms') }} as arms
cross join unnest(array['a', 'b']) as side
where arms.place > 1
