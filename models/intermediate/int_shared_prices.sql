with env_prices as (
    select * from jsonb_each((select model_prices from {{ ref('stg_deployment') }}))
),

default_prices as (
    select * from {{ ref('int_default_prices') }}
)

select
    key collate "C" as model,
    'env' as source,
    2 as precedence,
    null::text as provider,
    '' collate "C" as service_tier,
    '-infinity'::date as effective_from,
    null::int4multirange as minutes,
    -1::bigint as above,
    null::bigint as up_to,
    (value ->> 0)::numeric as input,
    (value ->> 1)::numeric as output,
    null::numeric as cache_read,
    null::numeric as cache_write,
    null::jsonb as extra_prices,
    null::jsonb as surcharges,
    null::text[] as surcharged_units
from env_prices
union all
select
    model,
    'default' as source,
    3 as precedence,
    provider,
    service_tier,
    effective_from,
    minutes,
    above,
    up_to,
    input,
    output,
    cache_read,
    cache_write,
    extra_prices,
    surcharges,
    surcharged_units
from default_prices
