{% set models -%}
    (select distinct {{ param('workspace') }} as workspace, model, '' as provider, '' as service_tier from {{ ref('role_models') }})
{%- endset %}

select * from ({{ rates_of(models) }}) as rates
where {{ in_effect('rates', param('today')) }} and coalesce(minutes @> 720, true)
