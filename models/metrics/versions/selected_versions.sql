with versions as (
    select
        *,
        case when is_counted then {{ version_label('letter_order') }} end as label
    from {{ ref('lettered_versions') }}
),

asked as (
    select
        name,
        place
    from unnest({{ param('v') }}) with ordinality as asked (name, place)
),

largest as (
    select
        version_id,
        versions.letter_order
    from {{ ref('versions_in_scope') }} as counts
    inner join {{ ref('lettered_versions') }} as versions using (version_id)
    where {{ param('v') }} is null
    order by counts.sessions desc, versions.letter_order asc
    limit {{ var('top_versions') }}
),

chosen as (
    select
        version_id,
        letter_order as place,
        null as unknown_name
    from largest
    union all
    select
        versions.version_id,
        asked.place,
        case when versions.version_id is null then asked.name end as unknown_name
    from asked
    left join versions on asked.name in (versions.version_id, versions.label)
),

distinct_chosen as (
    select
        version_id,
        min(unknown_name) as unknown_name,
        row_number() over (order by min(place)) as place
    from chosen
    group by version_id
)

select *
from distinct_chosen
left join versions using (version_id)
