with sessions as (
    {{ summed('theme_measures', by=['procedure_id', 'theme']) }}
),

findings as (
    select
        procedure_id,
        theme_name as name,
        {{ total('findings') }} as findings
    from {{ ref('patterns') }}
    group by procedure_id, theme_name
)

select
    findings.*,
    coalesce(sessions.sessions, 0) as sessions
from findings
left join sessions
    on findings.procedure_id = sessions.procedure_id and coalesce(findings.name, '') = coalesce(sessions.theme, '')
