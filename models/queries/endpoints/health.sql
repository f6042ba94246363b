select
    200 as status,
    to_json(count(*)) as body
from {{ ref('stg_deployment') }}
