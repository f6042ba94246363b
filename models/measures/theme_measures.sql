with findings as (
    select * from {{ ref('int_findings') }}
    where is_rated and not is_suppressed
),

-- Grouped so that these rows are kept, and not looked up again for each day that is read.
themes as (
    select * from {{ ref('int_wording_themes') }} group by workspace, wording_key, theme, {{ by_hashing() }}
)

select distinct
    {{ session_dimensions() }},
    findings.procedure_id,
    themes.theme,
    1 as sessions
from findings
left join themes using (workspace, wording_key)
