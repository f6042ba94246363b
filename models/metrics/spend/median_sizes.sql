with bins as (
    select
        purpose,
        size_bin,
        sum(calls) as calls,
        sum(sum(calls)) over (partition by purpose order by size_bin) as calls_so_far,
        -- The lower middle value's place, from 1.
        div(sum(sum(calls)) over (partition by purpose) + 1, 2) as middle
    from {{ ref('call_sizes') }}
    group by purpose, size_bin
),

middle_bins as (
    select
        purpose,
        size_bin,
        -- How far into its bin the median lies. Half a call short, so that no rounding can tip it over.
        (middle - (calls_so_far - calls) - 0.5) / calls as fraction
    from bins
    where middle > calls_so_far - calls and middle <= calls_so_far
),

middle_days as {{ computed_first() }} (
    select
        purpose,
        days.input_tokens
    from {{ ref('call_sizes') }} as days
    inner join middle_bins using (purpose, size_bin)
)

select
    middle_bins.purpose,
    middle.median
from middle_bins
cross join lateral (
    select percentile_disc(middle_bins.fraction) within group (order by sizes.size)::bigint as median
    from (
        select unnest(middle_days.input_tokens) as size from middle_days
        where middle_days.purpose = middle_bins.purpose
    ) as sizes
) as middle
