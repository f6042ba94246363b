-- Ingest notes each release's first rated session. On the tested days no rated check may come before that one, and
-- if it lies in those days it must be the first there.
{% call(workspace, first_day) over_tested_workspaces() %}
    select
        workspace,
        release
    from {{ of_workspace(ref('stg_release_dates'), workspace) }} as dates
    full join (
        select
            workspace,
            release,
            min(started_at) as first_at
        from {{ of_workspace(ref('int_checks'), workspace) }} as checks
        where day >= {{ first_day }} and is_rated and release is not null
        group by workspace, release
    ) as rated using (workspace, release)
    where
        dates.first_rated_at is distinct from rated.first_at
        and coalesce(dates.first_rated_at >= {{ midnight(first_day) }}, true)
{% endcall %}
