{% set columns = 'model, source, precedence, effective_from, above, input, output, cache_read, cache_write' %}

with entries as (
    select {{ columns }} from {{ in_workspace('int_workspace_prices') }} as own_prices where service_tier = ''
    union all
    select {{ columns }} from {{ ref('int_shared_prices') }} where service_tier = '' and coalesce(minutes @> 720, true)
),

rates as (
    select
        model,
        source,
        effective_from,
        above,
        input,
        output,
        coalesce(cache_read, input) as cache_read,
        coalesce(cache_write, input) as cache_write,
        rank() over (partition by lower(model) order by precedence asc, effective_from desc) as place
    from entries
    where effective_from <= {{ param('today') }}
),

tiers as (
    select
        model,
        json_agg(
            {% call json_row() %}
                select
                    above,
                    {{ price_columns() }}
            {% endcall %}
            order by above
        ) as tiers
    from rates
    where place = 1 and above >= 0
    group by model
),

answer as (
    select
        {% call json_rows() %}
            select
                model,
                {{ price_columns() }},
                rates.source,
                nullif(rates.effective_from, '-infinity') as effective_from,
                coalesce(tiers.tiers, '[]') as tiers
            from rates
            left join tiers using (model)
            where rates.place = 1 and rates.above < 0
            order by model
        {% endcall %} as prices,
        {% call json_rows() %}
            select
                roles.role,
                roles.model,
                {{ price_columns() }},
                role_rates.price_entry,
                role_rates.price_source
            from {{ ref('role_models') }} as roles
            left join {{ ref('role_rates') }} as role_rates on roles.model = role_rates.model and role_rates.above < 0
            order by roles.role
        {% endcall %} as roles
)

{{ respond('answer', needs_workspace=param('workspace') ~ " <> ''") }}
