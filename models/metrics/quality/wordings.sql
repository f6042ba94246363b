with rules as (
    select * from {{ ref('current_rules') }}
),

lineages as (
    select * from {{ in_workspace('int_lineages') }} as lineages
),

rule_ids as (
    select lineage_id as rule_id from rules
    union
    select lineages.rule_id from rules
    inner join lineages using (procedure_id, lineage_id)
)

select * from {{ in_workspace('rule_wordings') }} as wordings
where {{ is_among('rule_id', 'select rule_id from rule_ids') }} and {{ matches(['procedure']) }}
