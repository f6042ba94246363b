with releases as not materialized (
    select * from {{ ref('int_releases') }}
),

run as (
    select
        workspace,
        runs.procedure_id,
        runs.lineage_id,
        runs.rule_id,
        runs.text,
        min(runs.first_at) as first_seen,
        max(runs.last_at) as last_seen,
        (array_agg(runs.first_session_id order by runs.first_at, runs.first_session_id))[1] as first_session_id,
        (array_agg(runs.last_session_id order by runs.last_at desc, runs.last_session_id desc))[1] as last_session_id,
        sum(runs.results)::bigint as results,
        (array_agg(release order by releases.release_order))[1] as first_release
    from {{ ref('int_wording_runs') }} as runs
    left join releases using (workspace, release)
    group by workspace, runs.procedure_id, runs.lineage_id, runs.rule_id, runs.text
),

published as (
    select
        workspace,
        rules.procedure_id,
        rules.rule_id,
        rules.text,
        (array_agg(release order by releases.release_order))[1] as first_release
    from {{ ref('int_published_rules') }} as rules
    inner join releases using (workspace, release)
    group by workspace, rules.procedure_id, rules.rule_id, rules.text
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
left join published using (workspace, procedure_id, rule_id, text)
