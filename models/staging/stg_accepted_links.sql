select
    workspace,
    rule_key,
    procedure_id,
    rule_id,
    previous_rule_id,
    source,
    release,
    similarity
from {{ source('tallymark_raw', 'accepted_links') }}
