with known as (
    select
        procedure_id,
        rule_id,
        lineage_id
    from {{ own('int_wordings') }} as wordings
    where wordings.wording_key in (select runs.wording_key from {{ own('stg_wording_runs') }} as runs)
    union all
    select
        procedure_id,
        rule_id,
        lineage_id
    from {{ own('int_published_rules') }} as published
)

select
    procedure_id,
    lineage_id
from known
where procedure_id = {{ param('procedure') }} and {{ param('rule_id') }} in (rule_id, lineage_id)
limit 1
