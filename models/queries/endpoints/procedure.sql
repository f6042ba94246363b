with asked as (
    select * from {{ own('int_procedures') }} as procedures
    where procedure_id = {{ param('procedure') }}
),

split as (
    {{ compared(ref('rule_pairs')) }}
),

answer as (
    select
        {{ echo_columns() }},
        asked.procedure_id,
        asked.procedure_name,
        {% call json_row() %} select * from {{ ref('tiles') }} {% endcall %} as tiles,
        {% call json_row() %} select * from {{ ref('trend') }} {% endcall %} as trend,
        {% call json_rows() %} select * from {{ ref('ladder') }} order by rule_order {% endcall %} as rules,
        {% call json_row() %}
            select
                {{ json_release('a.release') }} as a,
                {{ json_release('b.release') }} as b,
                {% call json_rows() %}
                    select
                        rules.rule_id,
                        rules.text,
                        split.a_n,
                        {{ percent('split.a_passes', 'split.a_n') }} as a_pass_rate,
                        split.b_n,
                        {{ percent('split.b_passes', 'split.b_n') }} as b_pass_rate,
                        {{ comparison_columns('split') }}
                    from split
                    inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
                    order by rules.rule_order
                {% endcall %} as rules
            from {{ ref('sides') }} as a
            cross join {{ ref('sides') }} as b
            where a.side = 'a' and b.side = 'b' and a.release is not null
        {% endcall %} as release_split,
        {% call json_rows() %}
            select * from {{ ref('warning_impact') }}
            order by rule_order
        {% endcall %} as warning_impact,
        coalesce((select themes.themes from {{ ref('themes') }} as themes), '[]') as themes
    from asked
)

{{ respond('answer', [(404, 'not exists (select from asked)', "'no procedure ' || " ~ quoted(param('procedure')))]) }}
