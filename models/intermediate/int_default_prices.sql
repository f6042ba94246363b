{{ config(
    materialized='table',
    indexes=[{'columns': ['model']}, {'columns': ['above']}],
    post_hook='{{ distribute(this, to_all=true) }}'
) }}

with seed as (
    select * from {{ ref('default_prices') }}
),

prices as (
    select
        seed.provider,
        entries.names,
        listed.*,
        lead(listed.above) over (
            partition by entries.names, listed.service_tier, listed.effective_from, listed.minutes
            order by listed.above asc nulls first
        ) as up_to
    from seed
    cross join jsonb_to_recordset(seed.items::jsonb) as entries (names text[], prices jsonb)
    cross join
        jsonb_to_recordset(entries.prices)
            as listed (service_tier text, effective_from date, minutes int4multirange, above bigint, rates jsonb, terms jsonb)
    where seed.part = 'prices'
)

select
    unnest(prices.names) collate "C" as model,
    'default' as source,
    3 as precedence,
    prices.provider,
    coalesce(prices.service_tier, '') collate "C" as service_tier,
    coalesce(prices.effective_from, '-infinity') as effective_from,
    prices.minutes,
    coalesce(prices.above, -1) as above,
    prices.up_to,
    prices.rates,
    prices.terms,
    extras.*
from prices
cross join lateral ({{ surcharges('prices.rates') }}) as extras
