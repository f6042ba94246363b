with audited as (
    select array_agg(distinct procedure_id) as procedure_ids from {{ ref('audit_cells') }}
    where first_at is not null
),

cases as (
    select procedure_id, scope, count(*) as n, count(*) filter (where checked_result = 'followed') as passes
    from {{ case_checks() }} as checks
    cross join lateral (values (''), (release)) as scopes (scope)
    where procedure_id = any((select procedure_ids from audited)::text[]) and exists (select from {{ ref('audit_cells') }})
    group by procedure_id, scope, case_id
)

{{ summed_couples('cases', 'procedure_id, scope') }}
