with calls as (
    select * from {{ ref('int_session_calls') }}
    where input_tokens is not null and not is_shadow and not is_aggregate
)

select
    {{ call_dimensions() }},
    floor(6 * ln(input_tokens + 1::float8))::int as size_bin,
    1 as calls,
    input_tokens as least_input_tokens,
    input_tokens as most_input_tokens,
    cost_usd as dearest_cost_usd,
    array[input_tokens] as input_tokens,
    array[cost_usd] as costs_usd,
    array[call_id] as call_ids
from calls
