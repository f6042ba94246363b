with findings as (
    select * from {{ ref('int_findings') }}
    where is_rated and not is_suppressed
),

-- `distinct` keeps these rows, which would otherwise be looked up again for each day that is read.
themes as (
    select distinct * from {{ ref('int_wording_themes') }}
)

select distinct
    workspace,
    findings.session_id,
    findings.day,
    findings.started_at,
    {{ dimensions('findings') }},
    findings.attributes,
    findings.procedure_id,
    themes.theme,
    1 as sessions
from findings
left join themes using (workspace, wording_key)
