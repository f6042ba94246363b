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

-- Unlike a join, a test against one object's keys reaches into the view, and spares it the history of other rules.
select * from {{ in_workspace('rule_wordings') }} as wordings
where (select jsonb_object_agg(rule_ids.rule_id, true) from rule_ids) ? rule_id and {{ matches(['procedure']) }}
