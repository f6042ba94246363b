-- A procedure is given the empty lineage_id, so that procedures and rules are compared together.
with counts as (
    select
        version_id,
        procedure_id,
        '' as lineage_id,
        'procedure' as kind,
        checks as results,
        followed as passes,
        measurable - followed as fails,
        0 as present,
        0 as absent,
        goal_n,
        goals_reached
    from {{ ref('version_checks') }}
    inner join {{ ref('selected_versions') }} using (version_id)
    where {{ matches(['procedure']) }}
    union all
    select
        counts.version_id,
        procedure_id,
        lineage_id,
        rules.kind,
        counts.results,
        counts.passes,
        counts.fails,
        counts.present,
        counts.absent,
        0 as goal_n,
        0 as goals_reached
    from {{ ref('version_rules') }} as counts
    inner join {{ ref('current_rules') }} as rules using (procedure_id, lineage_id)
),

subjects as (
    select distinct
        procedure_id,
        lineage_id,
        kind
    from counts
    where results > 0
),

cells as (
    select
        procedure_id,
        lineage_id,
        subjects.kind,
        version_id,
        selected.label,
        selected.place,
        coalesce(counts.results, 0) as results,
        coalesce(counts.passes, 0) as passes,
        coalesce(counts.fails, 0) as fails,
        coalesce(counts.present, 0) as present,
        coalesce(counts.absent, 0) as absent,
        coalesce(counts.goal_n, 0) as goal_n,
        counts.goals_reached
    from subjects
    cross join {{ ref('selected_versions') }} as selected
    left join counts using (procedure_id, lineage_id, version_id)
),

pairs as (
    select
        procedure_id,
        lineage_id,
        b.version_id,
        b.kind,
        a.passes as a_passes,
        a.passes + a.fails as a_n,
        b.passes as b_passes,
        b.passes + b.fails as b_n
    from cells as a
    inner join cells as b using (procedure_id, lineage_id)
    where a.place = 1 and b.place > 1 and b.kind <> 'warning'
),

comparisons as (
    {{ compared('pairs') }}
)

select
    procedure_id,
    lineage_id,
    json_agg(
        {% call json_row() %}
            select
                version_id as version,
                cells.label,
                {{ rule_rate_columns('cells.kind', 'cells') }},
                {{ comparison_columns('comparisons') }},
                cells.results as triggered,
                cells.goal_n,
                {{ percent('cells.goals_reached', 'cells.goal_n') }} as goal_rate
        {% endcall %}
        order by cells.place
    ) as cells
from cells
left join comparisons using (procedure_id, lineage_id, version_id)
group by procedure_id, lineage_id
