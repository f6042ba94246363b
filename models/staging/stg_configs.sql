select
    workspace,
    config_key,
    config
from {{ source('raw', 'configs') }}
