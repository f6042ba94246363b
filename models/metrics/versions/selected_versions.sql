with largest as (
    select arm_id, letter_order from {{ ref('version_arms') }}
    where sessions > 0 and {{ param('v') }} is null
    order by sessions desc, letter_order asc
    limit {{ threshold('top_versions') }}
),

chosen as (
    select arm_id, letter_order as turn from largest
    union all
    select arm_id, min(place) from {{ ref('asked_versions') }}
    group by arm_id
)

select arm_id, release, row_number() over (order by turn) as place from chosen
inner join {{ ref('version_arms') }} using (arm_id)
