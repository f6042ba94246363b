with linked as (
    select * from {{ in_workspace('int_lineages') }} as lineages
    where procedure_id = {{ param('procedure') }} and rule_id = {{ param('rule_id') }}
)

select
    {{ param('workspace') }} collate "C" as workspace,
    {{ param('procedure') }} collate "C" as procedure_id,
    coalesce((select lineage_id from linked), {{ param('rule_id') }}) as lineage_id
