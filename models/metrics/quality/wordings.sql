with rules as (
    select * from {{ ref('current_rules') }}
),

rule_ids as (
    select lineage_id as rule_id from rules
    union
    select links.rule_id from rules
    inner join {{ ref('linked_rules') }} as links using (procedure_id, lineage_id)
)

select
    procedure_id,
    lineage_id,
    rule_id,
    text,
    from_release,
    first_seen,
    first_session_id,
    last_seen,
    last_session_id,
    -- Only a rule's own page shows this, and it takes a row for each release.
    case when {{ param('rule_id') }} is not null then results end as results
from {{ in_workspace('rule_wordings') }} as wordings
where {{ is_among('rule_id', 'select rule_id from rule_ids') }} and {{ matches(['procedure']) }}
