with patterns as (
    select
        procedure_id,
        coalesce(theme_name, '') as theme,
        json_agg(pattern_rows order by findings desc, lineage_id asc) as patterns
    from {{ ref('pattern_rows') }} as pattern_rows
    group by procedure_id, theme_name
)

select
    themes.procedure_id,
    json_agg(
        json_build_object(
            'name', themes.name, 'findings', themes.findings, 'sessions', themes.sessions, 'patterns', patterns.patterns
        )
        order by themes.name is null asc, themes.findings desc, themes.name asc
    ) as themes
from {{ ref('themes') }} as themes
inner join patterns on themes.procedure_id = patterns.procedure_id and coalesce(themes.name, '') = patterns.theme
group by themes.procedure_id
