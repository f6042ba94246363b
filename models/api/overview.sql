with audits as (
    select * from {{ ref('audit_objects') }}
    where is_whole
),

procedures as (
    select
        scoreboard.*,
        {{ fields('scoreboard') }}
    from {{ ref('scoreboard') }} as scoreboard
    left join {{ nested('scoreboard.top_failing_rules', ref('failing_rules'), by='procedure_id', order_by='place') }}
        using (procedure_id)
    left join audits using (procedure_id)
    order by scoreboard.pass_rate asc nulls last, scoreboard.deviated desc, procedure_id asc
),

answer as (
    select
        {{ echo_columns() }},
        {% call json_row() %} select * from {{ ref('tiles') }} {% endcall %} as tiles,
        {% call json_row() %} select * from {{ ref('trend') }} {% endcall %} as trend,
        {% call json_rows() %} select * from procedures {% endcall %} as scoreboard
)

{{ respond('answer') }}
