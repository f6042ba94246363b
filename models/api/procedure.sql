with asked as (
    select * from {{ in_workspace('int_procedures') }} as procedures
    where procedure_id = {{ param('procedure') }}
),

answer as (
    select
        {{ echo_columns() }},
        asked.procedure_id,
        asked.procedure_name,
        {% call json_row() %} select * from {{ ref('tiles') }} {% endcall %} as tiles,
        {% call json_row() %} select * from {{ ref('trend') }} {% endcall %} as trend,
        (select audits.audit from {{ ref('audit_objects') }} as audits where audits.is_whole) as audit,
        {% call json_rows() %}
            select * from (select {{ fields(of='rule_rows') }}, rule_order from {{ ref('rule_rows') }}) as rules
            inner join {{ ref('ladder') }} as ladder using (procedure_id, lineage_id, rule_order)
            order by rule_order
        {% endcall %} as rules,
        {% call json_row() %} select * from {{ ref('release_split') }} {% endcall %} as release_split,
        {% call json_rows() %} select * from {{ ref('warning_impact') }} order by rule_order {% endcall %} as warning_impact,
        coalesce((select themes.themes from {{ ref('theme_rows') }} as themes), '[]') as themes
    from asked
)

{{ respond('answer', [not_found('asked', 'no procedure %s', 'procedure')]) }}
