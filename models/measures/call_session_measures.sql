with calls as (
    select * from {{ ref('int_call_sequence') }}
)

select
    {{ call_dimensions() }},
    previous_call_at,
    1 as sessions
from calls
where previous_call_at is null or previous_call_at < {{ start_of_slot('called_at') }}
