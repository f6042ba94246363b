select
    workspace,
    entry_key,
    above,
    model,
    effective_from,
    input,
    output,
    cache_read,
    cache_write,
    'workspace' as source,
    1 as precedence
from {{ source('raw', 'prices') }}
