with keyed as (
    select
        arm_id,
        {{ number_key('letter_order') }} as sort_key
    from {{ ref('versions_in_scope') }}
)

{{ page_by_key('keyed') }}
