with checks as (
    {{ summed('check_measures', by=['procedure_id'], periods=ref('both_periods')) }}
),

procedures as (
    select * from {{ in_workspace('int_procedures') }} as procedures
),

rates as (
    select
        procedure_id,
        {{ total('followed', "period = 'prior'") }} as a_passes,
        {{ total('measurable', "period = 'prior'") }} as a_n,
        {{ total('followed', "period = 'current'") }} as b_passes,
        {{ total('measurable', "period = 'current'") }} as b_n
    from checks
    group by rollup (procedure_id)
    -- With one procedure, the rate of all checks would be the same test again.
    having grouping(procedure_id) = 0 or count(distinct procedure_id) > 1
)

select
    {{ param('workspace') }} as workspace,
    {{ local_date(requested('first_at'), requested('zone')) }} as week,
    coalesce(procedure_id, '') as row_key,
    procedures.procedure_name,
    rates.a_passes,
    rates.a_n,
    rates.b_passes,
    rates.b_n
from rates
left join procedures using (procedure_id)
