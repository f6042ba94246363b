with service_tiers as (
    select service_tier from {{ ref('repricing_sums') }}
    where service_tier is not null
    union
    select '' as service_tier
),

models as (
    select distinct
        roles.model,
        service_tiers.service_tier
    from {{ ref('role_models') }} as roles
    cross join service_tiers
)

select * from ({{ rates_today('models') }}) as rates
