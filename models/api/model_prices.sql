with rates as (
    select * from {{ ref('listed_rates') }}
),

tiers as (
    select
        model,
        service_tier,
        json_agg(
            {% call json_row() %}
                select
                    above,
                    {{ price_columns() }}
            {% endcall %}
            order by above
        ) as tiers
    from rates
    where above >= 0
    group by model, service_tier
),

entries as (
    select
        model,
        service_tier,
        price_entry,
        price_source as source,
        nullif(effective_from, '-infinity') as effective_from,
        {{ price_columns() }},
        coalesce(tiers.tiers, '[]') as tiers
    from rates
    left join tiers using (model, service_tier)
    where above < 0
),

standard_entries as (
    select * from entries
    where service_tier = ''
),

service_tiers as (
    select
        model,
        json_agg(entries order by service_tier) as service_tiers
    from entries
    where service_tier <> ''
    group by model
),

answer as (
    select
        {% call json_rows() %}
            select
                model,
                input_per_m,
                output_per_m,
                cache_read_per_m,
                cache_write_per_m,
                coalesce(extra_prices, '{}') as extra_prices,
                source,
                price_entry,
                effective_from,
                coalesce(tiers, '[]') as tiers,
                coalesce(service_tiers, '[]') as service_tiers
            from standard_entries
            full join service_tiers using (model)
            order by model
        {% endcall %} as prices,
        {% call json_rows() %}
            select
                role,
                model,
                {{ price_columns() }},
                price_entry,
                price_source
            from {{ ref('role_rates') }}
            order by role
        {% endcall %} as roles
)

{{ respond('answer', needs_workspace=param('workspace') ~ " <> ''") }}
