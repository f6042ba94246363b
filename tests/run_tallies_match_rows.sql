-- The tallies cover all time, and the rows read here only the tested days. So a tally that reaches into those days
-- must end on their last row, and one that begins in them must equal their rows exactly.
{% set tallies = [
    ('stg_version_runs', 'version_id, test', 'stg_sessions', 'version_id, test'),
    ('stg_procedure_runs', 'procedure_id, procedure_name', 'stg_checks', 'procedure_id, procedure_name'),
    ('stg_wording_runs', 'wording_key, release', 'stg_checks', 'unnest(wording_keys) as wording_key, release'),
] %}

{% call(workspace, first_day) over_tested_workspaces() %}
    {% for tally, subject, counted, subject_of_row in tallies %}
        select
            '{{ tally }}' as tally,
            workspace,
            subject
        from (
            select
                workspace,
                row({{ subject }})::text as subject,
                runs,
                first_at,
                last_at
            from {{ of_workspace(ref(tally), workspace) }} as runs
            where last_at >= {{ midnight(first_day) }}
        ) as tallied
        full join (
            select
                workspace,
                row({{ subject }})::text as subject,
                count(*) as runs,
                min(started_at) as first_at,
                max(started_at) as last_at
            from (
                select
                    workspace,
                    started_at,
                    {{ subject_of_row }}
                from {{ of_workspace(ref(counted), workspace) }} as all_days
                where day >= {{ first_day }}
            ) as runs
            group by workspace, {{ subject }}
        ) as counted using (workspace, subject)
        where
            tallied.last_at is distinct from counted.last_at
            or case
                when tallied.first_at < {{ midnight(first_day) }} then tallied.runs <= counted.runs
                else (tallied.runs, tallied.first_at) <> (counted.runs, counted.first_at)
            end
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endcall %}
