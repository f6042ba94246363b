select distinct
    key as name,
    value collate "C" as value
from (select distinct dimensions from {{ ref('newest_records') }}) as records, jsonb_each_text(dimensions)
where value is not null
