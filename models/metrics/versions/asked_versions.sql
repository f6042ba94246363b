with asked as (
    select * from unnest({{ param('v') }}) with ordinality as asked (name, place)
)

select
    asked.name collate "C" as name,
    asked.place,
    coalesce(by_id.arm_id, by_label.arm_id) as arm_id
from asked
left join {{ ref('pooled_versions') }} as by_id on asked.name = by_id.version_id
left join {{ ref('pooled_versions') }} as by_label on asked.name = {{ version_label('by_label.letter_order') }} and by_label.is_counted
