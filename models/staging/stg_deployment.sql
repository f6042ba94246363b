select
    only_row,
    model_prices,
    model_roles
from {{ source('tallymark_raw', 'deployment') }}
