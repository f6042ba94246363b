select
    workspace,
    model
from {{ source('raw', 'models') }}
