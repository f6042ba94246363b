select
    null::text as name,
    null::bigint as a_passes,
    null::bigint as a_n,
    null::bigint as b_passes,
    null::bigint as b_n
where false
