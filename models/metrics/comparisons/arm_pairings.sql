with candidates as (
    select place from {{ ref('arms') }}
    where place > 1
)

select
    place as candidate,
    'a' as side,
    1 as place
from candidates
union all
select
    place as candidate,
    'b' as side,
    place
from candidates
