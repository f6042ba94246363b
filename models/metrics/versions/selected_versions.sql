with in_scope as (
    select * from {{ ref('versions_in_scope') }}
),

largest as (
    select
        arm_id,
        letter_order
    from in_scope
    where {{ param('v') }} is null
    order by sessions desc, letter_order asc
    limit {{ threshold('top_versions') }}
),

chosen as (
    select
        arm_id,
        letter_order as place
    from largest
    union all
    select
        arm_id,
        min(place) as place
    from {{ ref('asked_versions') }}
    group by arm_id
)

select
    chosen.arm_id,
    row_number() over (order by chosen.place) as place,
    case when versions.is_counted then {{ version_label('versions.letter_order') }} end as label,
    case when in_scope.arm_id is null then versions.agent else in_scope.agent end as agent,
    case when in_scope.arm_id is null then versions.release else in_scope.release end as release
from chosen
inner join {{ ref('lettered_versions') }} as versions on chosen.arm_id = versions.version_id
left join in_scope using (arm_id)
