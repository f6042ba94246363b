select
    workspace,
    procedure_id,
    rule_id,
    text,
    releases,
    last_sequence
from {{ source('raw', 'published_wordings') }}
