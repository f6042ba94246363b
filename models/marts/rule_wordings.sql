-- Runs and publications are stacked and not joined, so that a filter on the rule reaches both.
with mentions as (
    select
        workspace,
        runs.procedure_id,
        runs.rule_id,
        runs.text,
        runs.lineage_id,
        runs.first_at,
        runs.first_session_id,
        runs.last_at,
        runs.last_session_id,
        runs.results,
        release as run_on,
        runs.release_order,
        null as first_published_on
    from {{ ref('int_wording_ends') }} as runs
    union all
    select
        workspace,
        procedure_id,
        rule_id,
        text,
        null as lineage_id,
        null as first_at,
        null as first_session_id,
        null as last_at,
        null as last_session_id,
        null as results,
        null as run_on,
        null as release_order,
        first_release as first_published_on
    from {{ ref('int_published_wordings') }}
)

select
    workspace,
    procedure_id,
    min(lineage_id) as lineage_id,
    rule_id,
    text,
    coalesce(min(first_published_on), {{ first_by(number_key('release_order'), 'run_on') }}) as from_release,
    min(first_at) as first_seen,
    {{ first_by(time_key('first_at'), 'first_session_id') }} as first_session_id,
    max(last_at) as last_seen,
    {{ last_by(time_key('last_at'), 'last_session_id') }} as last_session_id,
    sum(results)::bigint as results
from mentions
group by workspace, procedure_id, rule_id, text
having count(first_at) > 0
