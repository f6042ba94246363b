select
    procedure_id,
    is_whole,
    release,
    {% call json_row() %} select {{ fields() }} {% endcall %} as audit
from {{ ref('audited_rates') }}
