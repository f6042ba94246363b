with sums as materialized (
    select * from {{ in_workspace('int_real_calls') }} as calls
    where
        (has_calls_beside or span_facts ? 'may_include_below')
        and called_at between {{ requested('first_at') }} and {{ requested('last_at') }}
)

select count(*) as overlapping_sums from sums
where {{ matches(['purpose', 'model', 'provider']) }}
