select
    workspace,
    model,
    provider,
    service_tier,
    is_common
from {{ source('raw', 'models') }}
