{% set cell = ['procedure_id', 'release', 'agent', 'channel'] -%}
{% set counts = ['measurable', 'followed', 'checker_passes'] -%}

-- Nothing is read of a workspace with no audits, and no check of a window with none.
with audits as (
    select * from ({{ summed('audit_measures', by=cell) }}) as sums
    where exists {{ in_workspace('stg_audits') }}
),

checks as (
    select * from ({{ summed('check_measures', by=cell, columns=counts) }}) as sums
    where exists (select from audits)
)

select checks.*, passed_n, failed_n, missed, false_alarms, first_at, last_at
from checks
left join audits
    on
        array[checks.procedure_id, checks.release, checks.agent, checks.channel]
        = array[audits.procedure_id, audits.release, audits.agent, audits.channel]
