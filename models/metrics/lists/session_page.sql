with page as (
    select
        *,
        row_number() over (order by started_at desc, session_id desc) as place
    from (select * from {{ ref('found_sessions') }} limit {{ param('limit') }} + 1) as found
),

outcomes as (
    select
        checks.session_id,
        checks.result,
        {{ per_session('checks.session_findings', 'checks.findings') }} as findings
    from {{ in_workspace('int_session_checks') }} as checks
    where checks.session_id = any(array(select page.session_id from page)) and {{ stands_for_session() }}
)

select
    page.*,
    outcomes.result,
    outcomes.findings
from page
left join outcomes using (session_id)
