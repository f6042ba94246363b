with calls as (
    select * from {{ ref('int_session_calls') }}
)

select
    {{ call_dimensions() }},
    session_id is not null as has_session,
    cost_usd is not null as is_priced,
    price_entry is not null as has_price,
    input_tokens is null and output_tokens is null as is_uncounted,
    -- Calls of one size lie between the same tiers of every price, so their summed tokens can be priced on any model.
    width_bucket(coalesce(input_tokens, 0)::bigint, array(
        select above + 1 from {{ ref('stg_prices') }} where above >= 0
        union
        select above + 1 from {{ ref('int_shared_prices') }} where above >= 0
        order by 1
    )) as size_band,
    calls,
    cost_usd,
    input_tokens as most_input_tokens,
    input_tokens,
    output_tokens,
    cache_read_tokens,
    cache_write_tokens
from calls
