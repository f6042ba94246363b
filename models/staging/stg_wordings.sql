select
    workspace,
    wording_key,
    procedure_id,
    rule_id,
    text
from {{ source('tallymark_raw', 'wordings') }}
