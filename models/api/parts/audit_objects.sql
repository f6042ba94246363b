with rates as (
    select * from {{ ref('audited_rates') }}
)

select
    procedure_id,
    is_whole,
    release,
    {% call json_row() %}
        select
            rates.n,
            rates.passed_n,
            rates.failed_n,
            {{ json_instant('rates.first_at') }} as first_at,
            {{ json_instant('rates.last_at') }} as last_at,
            rates.missed,
            rates.false_alarms,
            rates.pass_rate,
            rates."interval",
            rates.recall,
            rates.disagrees,
            rates.reason,
            rates.needed
    {% endcall %} as audit
from rates
