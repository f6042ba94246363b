with pairs as (
    select distinct
        key collate "C" as name,
        value collate "C" as value
    from (select distinct attributes from {{ ref('newest_records') }}) as records, jsonb_each_text(attributes)
)

select
    name,
    (array_agg(value order by value))[:{{ threshold('few_values') }}] as "values",
    count(*) > {{ threshold('few_values') }} as has_more
from pairs
group by name
