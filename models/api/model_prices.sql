with rates as (
    select * from {{ ref('listed_rates') }}
),

tiers as (
    select * from rates
    where above >= 0
),

entries as (
    select
        *,
        price_source as source,
        nullif(effective_from, '-infinity') as first_day
    from rates
    left join {{ nested('prices.tiers', 'tiers', by='model, service_tier', order_by='above', beside=price_columns()) }}
        using (model, service_tier)
    where above < 0
),

service_tiers as (
    select * from entries
    where service_tier <> ''
),

prices as (
    select
        {{ fields('prices', effective_from='first_day') }},
        {{ price_columns() }}
    from (select * from entries where service_tier = '') as standard
    full join {{ nested(
        'prices.service_tiers', 'service_tiers', by='model', order_by='service_tier', beside=price_columns(), effective_from='first_day'
    ) }} using (model)
    order by model
),

answer as (
    select
        {% call json_rows() %} select * from prices {% endcall %} as prices,
        {% call json_rows() %}
            select {{ fields('roles') }}, {{ price_columns() }} from {{ ref('role_rates') }}
            order by role
        {% endcall %} as roles
)

{{ respond('answer', needs_workspace=param('workspace') ~ " <> ''") }}
