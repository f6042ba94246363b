with known as (
    select
        procedure_id,
        rule_id,
        lineage_id
    from {{ ref('wordings') }}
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
