select
    workspace,
    config_key,
    config
from {{ source('tallymark_raw', 'configs') }}
