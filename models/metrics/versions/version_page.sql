with keyed as (
    select arm_id, {{ number_key('letter_order') }} as sort_key from {{ ref('version_arms') }}
    where sessions > 0
)

{{ page_by_key('keyed') }}
