with cases as (
    select
        coalesce(procedure_id, '') as row_key,
        {{ totals_by_side("(result = 'followed')::int", 1, is_a='started_at < ' ~ requested('first_at')) }}
    from {{ case_checks(since='prior_first_at') }} as checks
    group by case_id, rollup (procedure_id)
)

select *, count(*) as cases from cases
group by row_key, a_passes, a_n, b_passes, b_n
