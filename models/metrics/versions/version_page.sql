with keyed as (
    select
        arm_id,
        {{ number_key('letter_order') }} collate "C" as sort_key
    from {{ ref('versions_in_scope') }}
)

select
    *,
    count(*) over () as remaining
from keyed
where coalesce(sort_key > {{ param('cursor_id') }}, true)
order by sort_key
limit {{ param('limit') }}
