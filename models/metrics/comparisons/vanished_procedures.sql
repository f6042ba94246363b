with procedures as (
    select * from {{ ref('arm_cells') }}
    inner join {{ ref('arm_sessions') }} using (place)
    where kind = 'procedure'
),

compared as (
    select
        b.place as candidate,
        procedure_id,
        nullif(b.release, a.release) as new_release,
        a.rated as a_sessions,
        b.rated as b_sessions,
        array[a.results, a.passes + a.fails] as a_counts,
        array[b.results, b.passes + b.fails] as b_counts,
        count(*) over () as procedures
    from procedures as a
    inner join procedures as b using (procedure_id)
    where a.place = 1 and b.place > 1 and a.results > 0
)

select distinct on (candidate, procedure_id) * from compared
cross join unnest(array['checked', 'measurable'], a_counts, b_counts) as counts (counted, a_checks, b_checks)
where
    -- Gone, or all but: thin, and under a tenth of its share.
    {{ is_thin('b_checks') }} and 10 * b_checks * a_sessions < a_checks * b_sessions
    and {{ rose_beyond_chance('b_checks', 'b_sessions', 'a_checks', 'a_sessions', 'procedures') }}
    and (
        select bool_and(published.procedure_id <> compared.procedure_id) is not true
        from {{ in_workspace('stg_published_procedures') }} as published
        where published.release = compared.new_release
    )
order by candidate, procedure_id, counted collate "C"
