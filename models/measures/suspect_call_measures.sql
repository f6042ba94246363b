with calls as (
    select * from {{ ref('int_session_calls') }}
    where reported_cost_usd is not null and is_suspect
)

select
    {{ call_dimensions() }},
    called_at as made_at,
    input_tokens,
    output_tokens,
    cost_usd,
    table_cost_usd
from calls
