select
    workspace,
    procedure_id,
    rule_id,
    text,
    releases,
    last_sequence
from {{ source('tallymark_raw', 'published_wordings') }}
