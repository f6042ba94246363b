with roles as (
    select * from {{ ref('role_models') }}
),

models as (
    select distinct
        model,
        '' as service_tier
    from roles
),

rates as (
    {{ rates_today('models') }}
)

select
    roles.role,
    roles.model,
    rates.price_entry,
    rates.price_source,
    rates.input,
    rates.output,
    rates.cache_read,
    rates.cache_write,
    rates.extra_prices
from roles
left join rates on roles.model = rates.model and rates.above < 0
