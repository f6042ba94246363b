with asked as (
    select
        *,
        (
            select sum((ascii(letter) - 64) * 26 ^ (length(name) - position))::bigint
            from string_to_table(name, null) with ordinality as letters (letter, position)
            where name collate "C" ~ '^[A-Z]{1,6}$'
        ) as letter_order
    from unnest({{ param('v') }}) with ordinality as asked (name, place)
)

select
    asked.name collate "C" as name,
    asked.place,
    coalesce(by_id.arm_id, by_letter.arm_id) as arm_id
from asked
left join {{ ref('pooled_versions') }} as by_id on asked.name = by_id.version_id
left join {{ ref('pooled_versions') }} as by_letter on asked.letter_order = by_letter.letter_order and by_letter.is_counted
