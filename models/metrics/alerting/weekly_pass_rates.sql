with rates as (
    select procedure_id, {{ totals_by_side('followed', 'measurable', is_a="period = 'prior'") }}
    from {{ ref('window_checks') }}
    group by rollup (procedure_id)
    -- With one procedure, the rate of all checks would be the same test again.
    having grouping(procedure_id) = 0 or count(distinct procedure_id) > 1
)

select
    rates.*,
    {{ param('workspace') }} as workspace,
    {{ local_date(requested('first_at'), requested('zone')) }} as week,
    coalesce(procedure_id, '') as row_key,
    procedures.procedure_name
from rates
left join {{ in_workspace('int_procedures') }} as procedures using (procedure_id)
