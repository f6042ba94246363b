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
        middle - (calls_so_far - calls) as place_in_bin
    from bins
    where middle > calls_so_far - calls and middle <= calls_so_far
),

middle_sizes as materialized (
    select
        purpose,
        middle_bins.place_in_bin,
        string_agg(array_to_string(days.input_tokens, ','), ',') as sizes
    from {{ ref('window_call_sizes') }} as days
    inner join middle_bins using (purpose, size_bin)
    group by purpose, middle_bins.place_in_bin
)

select
    purpose,
    (
        select unnest(string_to_array(sizes, ',')::int[]) as size
        order by size limit 1 offset place_in_bin - 1
    )::bigint as median
from middle_sizes
