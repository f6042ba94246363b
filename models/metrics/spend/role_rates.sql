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
    select * from ({{ rates_today('models') }}) as rates
    where above < 0
)

select * from roles
left join rates using (model)
