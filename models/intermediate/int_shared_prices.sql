select
    entry.key collate "C" as model,
    'env' as source,
    2 as precedence,
    '-infinity'::date as effective_from,
    -1::bigint as above,
    (entry.value ->> 0)::numeric as input,
    (entry.value ->> 1)::numeric as output,
    null::numeric as cache_read,
    null::numeric as cache_write
from jsonb_each((select model_prices from {{ ref('stg_deployment') }})) as entry
union all
select
    model collate "C" as model,
    'default' as source,
    3 as precedence,
    coalesce(effective_from, '-infinity') as effective_from,
    coalesce(above, -1) as above,
    input,
    output,
    cache_read,
    cache_write
from {{ ref('default_prices') }}
