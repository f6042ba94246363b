with comparisons as (
    select
        *,
        candidate as place
    from {{ ref('comparisons') }}
),

baselines as (
    select
        procedure_id,
        lineage_id,
        a_interval
    from comparisons
    where candidate = 2
)

select
    procedure_id,
    lineage_id,
    cells.kind,
    json_agg(
        {% call json_row() %}
            select
                selected.arm_id as version,
                selected.label,
                {{ rule_rate_columns(
                    'cells.kind', 'cells',
                    interval='case when place = 1 then baselines.a_interval else comparisons.b_interval end'
                ) }},
                cells.mean_score,
                {{ comparison_columns('comparisons') }},
                cells.results as triggered,
                cells.goal_n,
                {{ percent('cells.goals_reached', 'cells.goal_n') }} as goal_rate
        {% endcall %}
        order by place
    ) as cells
from {{ ref('arm_cells') }} as cells
inner join {{ ref('selected_versions') }} as selected using (place)
left join comparisons using (procedure_id, lineage_id, place)
left join baselines using (procedure_id, lineage_id)
group by procedure_id, lineage_id, cells.kind
