with baselines as (
    select procedure_id, lineage_id, a_interval from {{ ref('comparisons') }}
    where candidate = 2
)

select
    procedure_id,
    lineage_id,
    cells.kind,
    json_agg(
        {% call json_row() %}
            select
                versions.arm_id as version,
                versions.label,
                {{ rule_rate_columns('cells.kind', 'cells', interval='case place when 1 then baselines.a_interval else b_interval end') }},
                cells.mean_score,
                {{ comparison_columns('comparisons') }},
                cells.results as triggered,
                cells.goal_n,
                {{ percent('cells.goals_reached', 'cells.goal_n') }} as goal_rate
        {% endcall %}
        order by place
    ) as cells
from {{ ref('arm_cells') }} as cells
inner join {{ ref('shown_versions') }} as versions using (place)
left join (select *, candidate as place from {{ ref('comparisons') }}) as comparisons using (procedure_id, lineage_id, place)
left join baselines using (procedure_id, lineage_id)
group by procedure_id, lineage_id, cells.kind
