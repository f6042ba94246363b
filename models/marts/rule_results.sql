with results as (
    select *, coalesce(release, '') as run_on from {{ ref('int_rule_results') }}
),

wordings as (
    select *, coalesce(release, '') as run_on from {{ ref('int_wording_runs') }}
)

select {{ contract_columns(release='results.release') }}
from results
left join wordings using (workspace, procedure_id, wording_key, run_on)
