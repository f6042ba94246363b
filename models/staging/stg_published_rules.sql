select
    workspace,
    release,
    rule_key,
    procedure_id,
    rule_id,
    kind,
    index,
    required,
    text,
    previous_rule_id,
    similar_rule_id,
    similarity,
    sequence
from {{ source('tallymark_raw', 'published_rules') }}
