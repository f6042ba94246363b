with bins as (
    select
        purpose,
        size_bin,
        sum(calls) as calls,
        sum(sum(calls)) over (partition by purpose order by size_bin) as calls_so_far,
        -- The lower middle value's place, from 1.
        div(sum(sum(calls)) over (partition by purpose) + 1, 2) as middle
    from {{ ref('window_call_sizes') }}
    group by purpose, size_bin
),

middle_bins as (
    select
        purpose,
        size_bin,
        (middle - (calls_so_far - calls))::int as place_in_bin
    from bins
    where middle > calls_so_far - calls and middle <= calls_so_far
),

sizes as (
    select
        purpose,
        middle_bins.place_in_bin,
        unnest(days.input_tokens) as input_tokens
    from {{ ref('window_call_sizes') }} as days
    inner join middle_bins using (purpose, size_bin)
)

select
    purpose,
    (array_agg(input_tokens order by input_tokens))[min(place_in_bin)]::bigint as median
from sizes
group by purpose
