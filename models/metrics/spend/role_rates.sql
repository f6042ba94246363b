{% set models -%}
    (select distinct {{ param('workspace') }} as workspace, model, '' as provider, '' as service_tier, true as is_common from {{ ref('role_models') }})
{%- endset %}

select * from ({{ rates_of(models) }}) as rates
where price_entry is not null and {{ in_effect('rates', param('today')) }} and coalesce(minutes @> 720, true)
