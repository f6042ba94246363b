with calls as (
    select * from {{ ref('int_session_calls') }}
    where input_hash is not null
)

select
    {{ call_dimensions() }},
    input_hash,
    is_shadow,
    calls,
    cost_usd,
    calls * (input_tokens is not null)::int as input_calls,
    input_tokens,
    call_id as least_call_id
from calls
