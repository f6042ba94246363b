select
    workspace,
    model,
    provider,
    service_tier,
    is_common
from {{ source('tallymark_raw', 'models') }}
