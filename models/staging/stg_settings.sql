select
    workspace,
    timezone,
    monthly_budget_usd
from {{ source('tallymark_raw', 'settings') }}
