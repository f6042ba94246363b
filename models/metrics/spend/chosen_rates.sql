with service_tiers as (
    select coalesce(service_tier, '') as service_tier from {{ ref('repricing_sums') }}
    union
    select '' as service_tier
),

models as (
    select * from (select distinct model from {{ ref('role_models') }}) as chosen
    cross join service_tiers
)

select * from ({{ rates_today('models') }}) as rates
