select
    workspace,
    model,
    provider,
    service_tier
from {{ source('raw', 'models') }}
