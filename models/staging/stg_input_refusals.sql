select
    workspace,
    input,
    day,
    key,
    refusal as reason
from {{ source('tallymark_raw', 'input_rows') }}
where refusal is not null
