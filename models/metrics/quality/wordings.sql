-- Two branches, of which one runs: only a plain equality reaches into the views and spares the other procedures.
with wordings as (
    select * from {{ in_workspace('rule_wordings') }} as every_wording
    where {{ param('procedure') }} is null
    union all
    select * from {{ in_workspace('rule_wordings') }} as of_procedure
    where procedure_id = {{ param('procedure') }} and {{ param('procedure') }} is not null
)

select * from wordings
