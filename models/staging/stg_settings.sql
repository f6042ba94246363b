select
    workspace,
    timezone,
    monthly_budget_usd
from {{ source('raw', 'settings') }}
