select
    {{ compared_row_key('b.place', 'procedure_id', 'lineage_id') }} as row_key,
    'one answer' as family,
    b.place as candidate,
    procedure_id,
    lineage_id,
    b.kind,
    a.passes as a_passes,
    a.passes + a.fails as a_n,
    a.mean_score as a_mean_score,
    b.passes as b_passes,
    b.passes + b.fails as b_n,
    b.mean_score as b_mean_score
from {{ ref('arm_cells') }} as a
inner join {{ ref('arm_cells') }} as b using (procedure_id, lineage_id)
where a.place = 1 and b.place > 1 and b.kind <> 'warning'
