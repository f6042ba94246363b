with answer as (
    select
        {{ echo_columns() }},
        {% call json_row() %} select * from {{ ref('tiles') }} {% endcall %} as tiles,
        {% call json_row() %} select * from {{ ref('trend') }} {% endcall %} as trend,
        {% call json_rows() %}
            select * from {{ ref('scoreboard') }}
            order by pass_rate asc nulls last, deviated desc, procedure_id asc
        {% endcall %} as scoreboard
)

{{ respond('answer') }}
