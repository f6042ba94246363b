with prices as (
    select
        *,
        jsonb_strip_nulls(jsonb_build_object(
            'input_tokens', input, 'output_tokens', output,
            'cache_read_tokens', cache_read, 'cache_write_tokens', cache_write
        )) || extra_prices as rates
    from {{ ref('stg_prices') }}
)

select
    prices.workspace,
    prices.model,
    'workspace' as source,
    1 as precedence,
    null::text as provider,
    prices.service_tier,
    prices.effective_from,
    null::int4multirange as minutes,
    prices.above,
    prices.up_to,
    prices.input,
    prices.output,
    prices.cache_read,
    prices.cache_write,
    prices.extra_prices,
    extras.surcharges,
    extras.surcharged_units
from prices
cross join lateral ({{ surcharges('prices.rates', 'prices.extra_prices') }}) as extras
