with models as (
    select distinct
        model,
        '' as service_tier
    from {{ ref('role_models') }}
)

select * from {{ ref('role_models') }}
left join (select * from ({{ rates_today('models') }}) as rates where above < 0) as base_rates using (model)
