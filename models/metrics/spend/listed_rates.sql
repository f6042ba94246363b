with entries as (
    select
        model,
        service_tier,
        precedence
    from {{ in_workspace('int_workspace_prices') }} as own_prices
    union
    select
        model,
        service_tier,
        precedence
    from {{ ref('int_shared_prices') }}
),

-- An entry is listed with what a call to its name would pay, which can be an earlier source's shorter entry.
models as (
    select distinct
        first_value(model) over (partition by lower(model) order by precedence, model) as model,
        service_tier
    from entries
)

select * from ({{ rates_today('models') }}) as rates
where service_tier = price_tier
