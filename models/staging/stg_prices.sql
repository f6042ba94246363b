select
    workspace,
    entry_key,
    model,
    service_tier,
    effective_from,
    above,
    up_to,
    input,
    output,
    cache_read,
    cache_write,
    extra_prices
from {{ source('tallymark_raw', 'prices') }}
