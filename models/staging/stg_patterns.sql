select
    workspace,
    rule_key,
    procedure_id,
    rule_id,
    name,
    theme,
    sequence
from {{ source('tallymark_raw', 'patterns') }}
