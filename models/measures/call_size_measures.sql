with calls as (
    select * from {{ ref('int_session_calls') }}
    where not is_shadow
)

select
    {{ call_dimensions() }},
    input_hash,
    case when input_tokens is not null and not is_aggregate then {{ two_significant_digits('input_tokens') }} end as size,
    cost_usd is null as is_unpriced,
    is_partly_priced,
    1::smallint as calls,
    input_tokens,
    billed_usd as cost_usd
from calls
