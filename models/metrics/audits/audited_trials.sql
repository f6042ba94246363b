with checks as (
    select * from {{ in_request('int_checks', ignoring=['procedure']) }} as checks
    where
        case_id is not null and is_rated and {{ is_measurable('result') }}
        and procedure_id = any(array(
            select cells.procedure_id from {{ ref('audit_cells') }} as cells where cells.first_at is not null
        ))
        and exists (select from {{ ref('audit_cells') }})
),

cases as (
    select
        checks.procedure_id,
        scopes.scope,
        count(*)::float8 as n,
        count(*) filter (where checks.checked_result = 'followed')::float8 as passes
    from checks
    cross join lateral (values (''), (checks.release)) as scopes (scope)
    group by checks.procedure_id, scopes.scope, checks.case_id
)

select
    procedure_id,
    scope,
    sum(n * (n - 1)) as couples,
    sum(passes * (passes - 1)) as pass_couples,
    sum((n - passes) * (n - passes - 1)) as fail_couples
from cases
group by procedure_id, scope
