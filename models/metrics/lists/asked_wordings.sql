with named as (
    select
        procedure_id,
        lineage_id
    from {{ in_workspace('int_wordings') }} as wordings
    where rule_id = any({{ param('rule') }}) or lineage_id = any({{ param('rule') }})
)

select wording_key from {{ in_workspace('int_wordings') }} as wordings
where (procedure_id, lineage_id) in (select * from named)
