{{ config(
    materialized='table',
    indexes=[{'columns': ['model']}, {'columns': ['above']}],
    post_hook='{{ copy_to_every_worker() }}'
) }}

with seed as (
    select * from {{ ref('default_prices') }}
),

entries as (
    select
        seed.provider,
        items.names,
        items.prices
    from seed
    cross join jsonb_to_recordset(seed.items::jsonb) as items (names text[], prices jsonb)
    where seed.part = 'prices'
),

prices as (
    select
        entries.provider,
        entries.names,
        listed.*,
        listed.rates - '{input_tokens,output_tokens,cache_read_tokens,cache_write_tokens}'::text[] as extra_prices,
        lead(listed.above) over (
            partition by entries.names, listed.service_tier, listed.effective_from, listed.minutes
            order by listed.above asc nulls first
        ) as up_to
    from entries
    cross join jsonb_to_recordset(entries.prices)
        as listed (service_tier text, effective_from date, minutes int4multirange, above bigint, rates jsonb)
)

select
    unnest(prices.names) collate "C" as model,
    prices.provider,
    coalesce(prices.service_tier, '') collate "C" as service_tier,
    coalesce(prices.effective_from, '-infinity') as effective_from,
    prices.minutes,
    coalesce(prices.above, -1) as above,
    prices.up_to,
    (prices.rates -> 'input_tokens')::numeric as input,
    (prices.rates -> 'output_tokens')::numeric as output,
    (prices.rates -> 'cache_read_tokens')::numeric as cache_read,
    (prices.rates -> 'cache_write_tokens')::numeric as cache_write,
    nullif(prices.extra_prices, '{}') as extra_prices,
    extras.surcharges,
    extras.surcharged_units
from prices
cross join lateral ({{ surcharges('prices.rates', 'prices.extra_prices') }}) as extras
