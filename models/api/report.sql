with answer as (
    select
        {{ echo_columns() }},
        (select tiles from {{ ref('tile_sets') }} where period = 'current') as headline,
        {% call json_rows() %}
            select
                procedure_id,
                procedures.procedure_name,
                coalesce(themes.themes, '[]') as themes
            from {{ in_workspace('int_procedures') }} as procedures
            left join {{ ref('theme_rows') }} as themes using (procedure_id)
            where procedure_id in (
                select counts.procedure_id from {{ ref('window_checks') }} as counts
                where counts.period = 'current' and counts.checks > 0
            )
            order by procedure_id
        {% endcall %} as procedures
)

{{ respond('answer') }}
