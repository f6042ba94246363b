with ever_run as (
    select config_hash, min(letter_order) as letter_order, {{ total('sessions') }} as sessions, count(*) over () as configs
    from {{ ref('version_arms') }}
    where is_counted and {{ param('test') }} is not null
    group by config_hash
),

configs as (
    select *, row_number() over (order by letter_order) as place from ever_run
    -- With a weight for every config that the test ever had, one that has gone silent keeps its own.
    where sessions > 0 or cardinality({{ param('split') }}) >= configs
),

-- A surplus weight is an arm that got no session.
weighted as (
    select
        place,
        config_hash,
        {{ version_label('letter_order') }} as label,
        coalesce(sessions, 0) as sessions,
        case when {{ param('split') }} is null then 1 else weight end as weight
    from configs
    full join unnest({{ param('split') }}) with ordinality as weights (weight, place) using (place)
)

select
    *,
    sum(sessions) over () * weight / sum(weight) over () as expected
from weighted
