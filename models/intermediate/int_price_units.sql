{{ config(materialized='table', post_hook='{{ distribute(this, to_all=true) }}') }}

with seed as (
    select * from {{ ref('default_prices') }}
)

select units.*
from seed
cross join
    jsonb_to_recordset(seed.items::jsonb)
        as units (unit text, per bigint, needs_own_rate boolean, paid_through jsonb)
where seed.part = 'units'
