with answer as (
    select
        {{ echo_columns() }},
        {% call json_row() %} select * from {{ ref('current_tiles') }} {% endcall %} as headline,
        {% call json_rows() %}
            select
                procedure_id,
                procedures.procedure_name,
                coalesce(themes.themes, '[]') as themes
            from {{ own('int_procedures') }} as procedures
            left join {{ ref('themes') }} as themes using (procedure_id)
            where procedure_id in (
                select counts.procedure_id from {{ ref('window_checks') }} as counts
                where counts.checks > 0
            )
            order by procedure_id
        {% endcall %} as procedures
)

{{ respond('answer') }}
