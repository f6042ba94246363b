{% set cell = ['procedure_id', 'release', 'agent', 'channel'] -%}

-- Nothing is read of a workspace with no audits, and no check of a window with none.
with audits as (
    select * from ({{ summed('audit_measures', by=cell) }}) as sums
    where exists {{ in_workspace('stg_audits') }}
),

checks as (
    select * from ({{ summed('check_measures', by=cell) }}) as sums
    where exists (select from audits)
)

select
    checks.procedure_id,
    checks.release,
    checks.agent,
    checks.channel,
    checks.measurable,
    checks.followed,
    checks.checker_passes,
    audits.passed_n,
    audits.failed_n,
    audits.missed,
    audits.false_alarms,
    audits.first_at,
    audits.last_at
from checks
left join audits
    on
        array[checks.procedure_id, checks.release, checks.agent, checks.channel]
        = array[audits.procedure_id, audits.release, audits.agent, audits.channel]
