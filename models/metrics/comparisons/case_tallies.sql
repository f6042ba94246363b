with tallies as (
    select
        candidate,
        '' as procedure_id,
        '' as lineage_id,
        cases,
        a_passes,
        a_n,
        b_passes,
        b_n
    from {{ ref('case_changes') }}
    union all
    select
        candidate,
        procedure_id,
        '' as lineage_id,
        cases,
        a_passes,
        a_n,
        b_passes,
        b_n
    from {{ ref('case_procedures') }}
    union all
    select
        candidate,
        procedure_id,
        lineage_id,
        cases,
        a_passes,
        a_n,
        b_passes,
        b_n
    from {{ ref('case_rules') }}
)

select
    {{ compared_row_key('candidate', 'procedure_id', 'lineage_id') }} as row_key,
    a_passes,
    a_n,
    b_passes,
    b_n,
    sum(cases) as cases
from tallies
group by candidate, procedure_id, lineage_id, a_passes, a_n, b_passes, b_n
