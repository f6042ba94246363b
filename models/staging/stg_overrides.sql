select
    workspace,
    session_id,
    rule_key,
    procedure_id,
    rule_id,
    correct,
    note,
    reviewer
from {{ source('raw', 'overrides') }}
