select
    model,
    {{ spend_sums() }},
    {{ total('reported_calls') }} as reported_calls,
    (array_agg(price_entry order by last_at desc, price_entry asc))[1] as price_entry,
    (array_agg(price_source order by last_at desc, price_entry asc))[1] as price_source
from {{ ref('usage_sums') }}
group by model
