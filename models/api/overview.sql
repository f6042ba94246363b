with failing_rules as (
    select
        procedure_id,
        json_agg(
            json_build_object('rule_id', rule_id, 'text', text, 'n', n, 'fails', fails, 'fail_rate', fail_rate)
            order by place
        ) as rules
    from {{ ref('failing_rules') }}
    group by procedure_id
),

audits as (
    select * from {{ ref('audit_objects') }}
    where is_whole
),

answer as (
    select
        {{ echo_columns() }},
        {% call json_row() %} select * from {{ ref('tiles') }} {% endcall %} as tiles,
        {% call json_row() %} select * from {{ ref('trend') }} {% endcall %} as trend,
        {% call json_rows() %}
            select
                scoreboard.*,
                coalesce(failing_rules.rules, '[]') as top_failing_rules,
                audits.audit
            from {{ ref('scoreboard') }} as scoreboard
            left join failing_rules using (procedure_id)
            left join audits using (procedure_id)
            order by scoreboard.pass_rate asc nulls last, scoreboard.deviated desc, procedure_id asc
        {% endcall %} as scoreboard
)

{{ respond('answer') }}
