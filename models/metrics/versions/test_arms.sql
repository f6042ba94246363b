with letters as (
    select
        coalesce(config_hash, '') as config_hash,
        min(letter_order) as letter_order
    from {{ ref('lettered_versions') }}
    where is_counted
    group by 1
),

counts as (
    select
        coalesce(config_hash, '') as config_hash,
        {{ total('sessions') }} as sessions
    from {{ ref('versions_in_scope') }}
    where {{ param('test') }} is not null
    group by 1
),

configs as (
    select
        nullif(config_hash, '') as config_hash,
        {{ version_label('letters.letter_order') }} as label,
        counts.sessions,
        row_number() over (order by letters.letter_order) as place
    from letters
    left join counts using (config_hash)
    -- With a weight for every config that the test ever had, one that has gone silent keeps its own.
    where counts.sessions is not null or cardinality({{ param('split') }}) >= (select count(*) from letters as ever)
),

-- A surplus weight is an arm that got no session.
weighted as (
    select
        place,
        configs.config_hash,
        configs.label,
        coalesce(configs.sessions, 0) as sessions,
        case when {{ param('split') }} is null then 1 else weights.weight end as weight
    from configs
    full join unnest({{ param('split') }}) with ordinality as weights (weight, place) using (place)
)

select
    *,
    sum(sessions) over () * weight / sum(weight) over () as expected
from weighted
