with run as (
    select
        workspace,
        runs.procedure_id,
        runs.lineage_id,
        runs.rule_id,
        runs.text,
        min(runs.first_at) as first_seen,
        max(runs.last_at) as last_seen,
        {{ first_by(time_key('runs.first_at'), 'runs.first_session_id') }} as first_session_id,
        {{ last_by(time_key('runs.last_at'), 'runs.last_session_id') }} as last_session_id,
        sum(runs.results)::bigint as results,
        {{ first_by(number_key('releases.release_order'), 'release') }} as first_release
    from {{ ref('int_wording_runs') }} as runs
    left join {{ ref('int_releases') }} as releases using (workspace, release)
    group by workspace, runs.procedure_id, runs.lineage_id, runs.rule_id, runs.text
)

select
    workspace,
    procedure_id,
    run.lineage_id,
    rule_id,
    text,
    coalesce(published.first_release, run.first_release) as from_release,
    run.first_seen,
    run.first_session_id,
    run.last_seen,
    run.last_session_id,
    run.results
from run
left join {{ ref('int_published_wordings') }} as published using (workspace, procedure_id, rule_id, text)
