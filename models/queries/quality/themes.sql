with sessions as (
    select
        procedure_id,
        theme,
        {{ total('sessions') }} as sessions
    from ({{ windowed('daily_themes', filters=check_filters()) }}) as days
    group by procedure_id, theme
),

themes as (
    select
        procedure_id,
        theme_name as name,
        {{ total('findings') }} as findings,
        json_agg(patterns order by findings desc, lineage_id asc) as patterns
    from {{ ref('pattern_rows') }} as patterns
    group by procedure_id, theme_name
)

select
    themes.procedure_id,
    json_agg(
        json_build_object(
            'name', themes.name,
            'findings', themes.findings,
            'sessions', coalesce(sessions.sessions, 0),
            'patterns', themes.patterns
        )
        order by themes.name is null asc, themes.findings desc, themes.name asc
    ) as themes
from themes
left join sessions
    on themes.procedure_id = sessions.procedure_id and coalesce(themes.name, '') = coalesce(sessions.theme, '')
group by themes.procedure_id
