{% set models -%}
    (select distinct {{ param('workspace') }} as workspace, model from {{ ref('role_models') }})
{%- endset %}

select * from ({{ price_match(models, own('stg_prices')) }}) as rates
where {{ in_effect('rates', param('today')) }}
