with env_prices as (
    select * from jsonb_each((select model_prices from {{ ref('stg_deployment') }}))
),

default_prices as (
    select * from {{ ref('int_default_prices') }}
)

select * from default_prices
union all
select
    key collate "C" as model,
    'env' as source,
    2 as precedence,
    null as provider,
    '' collate "C" as service_tier,
    '-infinity'::date as effective_from,
    null as minutes,
    -1::bigint as above,
    null as up_to,
    jsonb_build_object('input_tokens', (value ->> 0)::numeric, 'output_tokens', (value ->> 1)::numeric) as rates,
    null as terms,
    null as surcharges,
    null as surcharged_units
from env_prices
