select
    workspace,
    rule_key,
    procedure_id,
    rule_id,
    previous_rule_id,
    source,
    release,
    similarity
from {{ source('raw', 'accepted_links') }}
